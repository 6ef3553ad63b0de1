package io.tarn.bench.cluster;

import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import io.tarn.bench.workload.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Looks for cliffs: writes and reads the unusual shapes, and {@code lineitem} as ORC and Avro, in an engine's SQL. */
public abstract class ShapeJobs implements Callable<Integer> {
    private static final int UPSERTS = 2;

    @Parameters(
            paramLabel = "CASE",
            description = "wide, deep, long-key, skewed, sparse, partitions, orc or avro. All by default.")
    private List<String> names = List.of();

    @Option(names = "--size", defaultValue = "small", description = "tiny, small or large; small by default.")
    protected Size size;

    @Option(
            names = "--partitions",
            defaultValue = "1000",
            description = "The partitions of that case, up to 10000; ${DEFAULT-VALUE} by default.")
    private int partitions;

    @Option(names = "--keyed", paramLabel = "KEY=VALUE", description = "An option for the tables with a primary key.")
    private Map<String, String> keyedOptions = new HashMap<>();

    @Option(names = "--only", description = "tarn or paimon.")
    private List<Contender> contenders = Contender.CONNECTORS;

    @Option(names = "--warm-up", defaultValue = "1", description = "Runs that do not count; 1 by default.")
    private int warmUps;

    @Option(names = "--repeats", defaultValue = "1", description = "Runs whose median counts; 1 by default.")
    private int repeats;

    /** An engine's processes, with a session for each contender. */
    public interface Sessions extends AutoCloseable {
        /** Makes a shape's rows the view {@code source}. */
        void offer(Shape shape);

        Answer run(Contender contender, String statement);

        /** The statement that makes an empty table {@code t}, like {@code source}. */
        String create(Shape shape, String partitionedBy, String options);

        /** The query that adds up every value in {@code t}. */
        String sums();

        @Override
        void close() throws IOException;
    }

    private record Case(String name, Shape shape, String format) {}

    protected abstract Sessions start(Path root, Path directory, List<Contender> wanted) throws IOException;

    protected final int execute(String[] arguments) {
        return new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments);
    }

    @Override
    public final Integer call() throws IOException {
        Map<String, Case> cases = new LinkedHashMap<>();
        Shape.unusual().forEach(shape -> cases.put(shape.name(), new Case(shape.name(), shape, "parquet")));
        Stream.of("orc", "avro")
                .forEach(format -> cases.put(format, new Case(format, Shape.named("lineitem"), format)));
        if (!cases.keySet().containsAll(names)) {
            System.err.println("The cases are " + cases.keySet() + ".");
            return 2;
        }
        Path directory = Files.createTempDirectory("tarn-bench");
        try (Sessions sessions = start(Path.of(System.getProperty("tarn.root")), directory, contenders)) {
            System.out.println(
                    contenders.stream().map(Contender::key).collect(Collectors.joining(" / ", "In ms, ", ".\n")));
            System.out.println("| Case | Append | Scan | Keyed write | Merge-on-read |\n|---|---|---|---|---|");
            for (Case job : names.isEmpty()
                    ? cases.values()
                    : names.stream().map(cases::get).toList()) {
                System.out.println("| `" + job.name() + "` | " + row(measure(sessions, job)) + " |");
            }
        } finally {
            Directories.delete(directory);
        }
        return 0;
    }

    private Timings measure(Sessions sessions, Case job) {
        Shape shape = job.shape();
        Timings timings = new Timings();
        sessions.offer(shape);
        Map<String, String> options = new HashMap<>(Map.of("file.format", job.format()));
        repeat("append", 1, timings, contender -> load(sessions, contender, shape, options));
        repeat("scan", 2, timings, contender -> sessions.run(contender, sessions.sums()));

        options.put("primary-key", String.join(",", shape.key()));
        options.put("bucket", Integer.toString(Runtime.getRuntime().availableProcessors()));
        options.put("write-only", "true");
        options.putAll(keyedOptions);
        repeat("load", 1, timings, contender -> load(sessions, contender, shape, options));
        for (int version = 1; version <= UPSERTS; version++) {
            String upsert = insert(shape, version) + " WHERE MOD(" + shape.searchColumn() + ", 10) = " + version;
            contenders.forEach(contender -> sessions.run(contender, upsert));
        }
        repeat("merge", 2, timings, contender -> sessions.run(contender, sessions.sums()));
        return timings;
    }

    /** Short jobs get a {@code multiple} of the runs. */
    private void repeat(String name, int multiple, Timings timings, Function<Contender, Answer> job) {
        for (int run = 0; run < multiple * (warmUps + repeats); run++) {
            for (Contender contender : contenders) {
                Answer answer = job.apply(contender);
                if (!answer.rows().isEmpty()) {
                    timings.check(name, contender, answer.rows());
                }
                if (run >= multiple * warmUps) {
                    timings.add(name, contender, answer.millis());
                }
            }
        }
    }

    private Answer load(Sessions sessions, Contender contender, Shape shape, Map<String, String> options) {
        List<String> keys = shape.partitionKeys();
        sessions.run(contender, "DROP TABLE IF EXISTS t");
        sessions.run(
                contender,
                sessions.create(
                        shape,
                        keys.isEmpty() ? "" : "PARTITIONED BY (" + String.join(", ", keys) + ")",
                        options.entrySet().stream()
                                .map(option -> "'" + option.getKey() + "' = '" + option.getValue() + "'")
                                .collect(Collectors.joining(", "))));
        return sessions.run(contender, insert(shape, 0));
    }

    private String insert(Shape shape, int version) {
        return shape.type().names().stream()
                .map(name -> {
                    if (shape.partitionKeys().contains(name)) {
                        return "CAST(MOD(" + name + ", " + partitions + ") AS INT)";
                    }
                    return "`" + name + "`" + (version > 0 && name.equals(shape.searchColumn()) ? " + " + version : "");
                })
                .collect(Collectors.joining(", ", "INSERT INTO t SELECT ", " FROM source"));
    }

    private String row(Timings timings) {
        return timings.cases().stream().map(name -> cell(timings, name)).collect(Collectors.joining(" | "));
    }

    private String cell(Timings timings, String name) {
        String millis = contenders.stream()
                .map(contender -> Long.toString(Math.round(timings.median(name, contender))))
                .collect(Collectors.joining(" / "));
        return contenders.size() == 1
                ? millis
                : String.format(
                        Locale.ROOT,
                        "%.1fx (%s)",
                        timings.median(name, Contender.PAIMON) / timings.median(name, Contender.TARN),
                        millis);
    }
}
