package io.tarn.bench.scale;

import io.tarn.Tarn;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.engine.Unchecked;
import io.tarn.bench.measure.Meter;
import io.tarn.bench.measure.Sample;
import io.tarn.bench.scale.Dimension.Subject;
import io.tarn.bench.server.ServerProcess;
import io.tarn.bench.workload.Directories;
import io.tarn.catalog.Catalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.options.Options;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes the tables, times the jobs on each, and prints a row for each job. A wrong result ends the run. */
@Command(
        name = "scale",
        mixinStandardHelpOptions = true,
        description = "Times the commands and the REST clients on tables of two sizes, ten times apart.")
public final class ScaleBenchmark implements Callable<Integer> {
    private static final long WARM_UP_NANOS = 3_000_000_000L;
    private static final long TIMED_NANOS = 1_000_000_000;
    private static final int MIN_REPEATS = 9;

    private enum Interface {
        COMMANDS,
        REST
    }

    @Parameters(paramLabel = "DIMENSION", description = "columns, partitions or snapshots; all by default.")
    private List<Dimension> dimensions = List.of(Dimension.values());

    @Option(names = "--only", paramLabel = "commands|rest", description = "Both by default.")
    private List<Interface> interfaces = List.of(Interface.values());

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            defaultValue = "/dev/shm",
            description = "Where to put tables; ${DEFAULT-VALUE} by default.")
    private Path directory;

    private final Launcher launcher = new Launcher(Path.of(System.getProperty("tarn.root")));
    private final Map<String, String> cellsByJob = new LinkedHashMap<>();

    @Override
    public Integer call() throws Exception {
        Launcher.run(launcher.tarn("--help"));
        Path work = Directories.createIn(directory);
        try {
            List<Subject> subjects = createTables(ServerProcess.warehouse(work));
            if (interfaces.contains(Interface.REST)) {
                Path copy = work.resolve("served");
                Directories.copy(ServerProcess.warehouse(work), ServerProcess.warehouse(copy));
                timeClients(copy, subjects);
                print("REST: Paimon's ms / Tarn's", subjects);
            }
            if (interfaces.contains(Interface.COMMANDS)) {
                subjects.forEach(subject -> timeCommands(work, subject));
                print("Command: s, MB", subjects);
            }
            return 0;
        } finally {
            Directories.delete(work);
        }
    }

    private List<Subject> createTables(Path warehouse) {
        List<Subject> subjects = new ArrayList<>();
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            for (Dimension dimension : dimensions) {
                subjects.add(dimension.create(catalog, dimension.large() / 10));
                subjects.add(dimension.create(catalog, dimension.large()));
            }
        }
        return subjects;
    }

    private void timeCommands(Path work, Subject subject) {
        List<String> tarn = launcher.tarn("-w", ServerProcess.warehouse(work).toString());
        for (CommandJob job : CommandJob.on(subject, work)) {
            Sample sample = Meter.UNCOUNTED.timeProcess(
                    Launcher.with(tarn, job.arguments().toArray(String[]::new)), output -> {
                        if (!Pattern.compile(job.expected()).matcher(output).find()) {
                            throw new IllegalStateException(
                                    job + " printed " + output.substring(0, Math.min(1000, output.length())));
                        }
                    });
            record(job.title(), "%.1f, %d".formatted(sample.wallNanos() / 1e9, sample.peakBytes() >> 20));
        }
    }

    private void timeClients(Path work, List<Subject> subjects) throws Exception {
        try (ServerProcess server = new ServerProcess(work, "--maintenance-interval=0")) {
            Map<String, String> options = server.clientOptions();
            Map<String, String> uncached = new HashMap<>(options);
            uncached.put("cache-enabled", "false");
            try (Catalog tarn = Tarn.catalog(options);
                    var paimon = CatalogFactory.createCatalog(CatalogContext.create(Options.fromMap(uncached)))) {
                for (Subject subject : subjects) {
                    for (RestJob job : RestJob.on(subject, tarn, paimon)) {
                        record(job.title(), time(job));
                    }
                }
            }
        }
    }

    /** The clients take turns, so that the server's compiler and the machine's other work meet both alike. */
    private static String time(RestJob job) {
        Runnable paimon = checked(job, job.paimon());
        Runnable tarn = checked(job, job.tarn());
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            paimon.run();
            tarn.run();
        }
        List<Sample> ofPaimon = new ArrayList<>();
        List<Sample> ofTarn = new ArrayList<>();
        for (long start = System.nanoTime(); ofTarn.size() < MIN_REPEATS || System.nanoTime() - start < TIMED_NANOS; ) {
            ofPaimon.add(Meter.UNCOUNTED.time(paimon));
            ofTarn.add(Meter.UNCOUNTED.time(tarn));
        }
        return "%.2f / %.2f"
                .formatted(
                        Sample.medianOf(ofPaimon).wallNanos() / 1e6,
                        Sample.medianOf(ofTarn).wallNanos() / 1e6);
    }

    private static Runnable checked(RestJob job, Callable<Long> client) {
        return () -> {
            long count = Unchecked.call(client);
            if (count != job.expected()) {
                throw new IllegalStateException(job.title() + " counted " + count + ", not " + job.expected());
            }
        };
    }

    private void record(String job, String cell) {
        cellsByJob.merge(job, " " + cell + " |", String::concat);
    }

    private void print(String heading, List<Subject> subjects) {
        System.out.print("\n| " + heading + " |");
        dimensions.forEach(each -> System.out.printf(" %,d %s | %,d |", each.large() / 10, each.noun(), each.large()));
        System.out.println("\n|---|" + "---|".repeat(subjects.size()));
        cellsByJob.forEach((job, cells) -> System.out.println("| " + job + " |" + cells));
        cellsByJob.clear();
    }
}
