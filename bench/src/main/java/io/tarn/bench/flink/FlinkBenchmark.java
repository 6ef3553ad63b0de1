package io.tarn.bench.flink;

import static java.util.Objects.requireNonNullElse;

import io.tarn.bench.cluster.Contender;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times Flink jobs on both connectors in turn, and stops if their answers differ. */
@Command(
        name = "bench-flink",
        mixinStandardHelpOptions = true,
        description = "Times Flink jobs on Tarn's connector and on Paimon's, and prints a Markdown table.")
public final class FlinkBenchmark implements Callable<Integer> {
    @Parameters(
            paramLabel = "JOB",
            description =
                    "append, load, upsert, merge, compact, lookup, scan or narrow. All by default. See also 'bench flink shapes --help'.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--rows", defaultValue = "2000000", description = "${DEFAULT-VALUE} by default.")
    private int rows;

    @Option(
            names = "--warm-up",
            description = "Runs that are not counted; by default 2, and 1 for append, load and compact.")
    private @Nullable Integer warmUp;

    @Option(names = "--repeats", description = "Runs that are counted; by default 5, and 3 for those jobs.")
    private @Nullable Integer repeats;

    public static void main(String[] args) {
        System.exit(new CommandLine(new FlinkBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<FlinkJob> jobs = FlinkJob.ALL.stream()
                .filter(job -> names.isEmpty() || names.contains(job.name()))
                .toList();
        if (jobs.size() < Set.copyOf(names).size()) {
            System.err.println(
                    "The jobs are " + FlinkJob.ALL.stream().map(FlinkJob::name).toList() + ".");
            return 2;
        }
        Path work = Files.createTempDirectory("tarn-bench");
        try (Connector tarn = new Connector(Contender.TARN, work, List.of(), rows);
                Connector paimon =
                        new Connector(Contender.PAIMON, work, List.of("hadoop-client", "commons-logging"), rows)) {
            System.out.printf("%d cores, %,d rows.%n%n", Runtime.getRuntime().availableProcessors(), rows);
            System.out.println(
                    "| Job | Paimon ms | Tarn ms | Without a table, ms | Ratio | Ceiling | Target | Verdict |\n|---|---|---|---|---|---|---|---|");
            Set<FlinkJob.Fixture> made = EnumSet.noneOf(FlinkJob.Fixture.class);
            for (FlinkJob job : jobs) {
                for (String statement : made.add(job.fixture()) ? job.fixture().statements() : List.<String>of()) {
                    paimon.run(statement);
                    tarn.run(statement);
                }
                compare(job, tarn, paimon);
            }
        } finally {
            new LocalStorage().deleteDirectory(Location.of(work));
        }
        return 0;
    }

    private void compare(FlinkJob job, Connector tarn, Connector paimon) throws IOException {
        List<Long> theirs = new ArrayList<>();
        List<Long> ours = new ArrayList<>();
        List<Long> bare = new ArrayList<>();
        int uncounted = requireNonNullElse(warmUp, job.runs().warmUp());
        for (int run = 0;
                run < uncounted + requireNonNullElse(repeats, job.runs().repeats());
                run++) {
            Connector.Answer expected = job.runOn(paimon);
            Connector.Answer found = job.runOn(tarn);
            if (!found.rows().equals(expected.rows())) {
                throw new IllegalStateException(
                        job.name() + " gave " + found.rows() + " on Tarn and " + expected.rows() + " on Paimon");
            }
            theirs.add(expected.millis());
            ours.add(found.millis());
            if (job.ceiling() != null) {
                bare.add(tarn.run(job.ceiling()).millis());
            }
        }
        System.err.println(job.name() + ": Paimon " + theirs + ", Tarn " + ours + ", without a table " + bare);
        Stream.of(theirs, ours, bare)
                .filter(millis -> !millis.isEmpty())
                .forEach(millis -> millis.subList(0, uncounted).clear());
        double ratio = (double) median(theirs) / median(ours);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %d | %s | %.2fx | %s | %sx | %s |%n",
                job.title(),
                median(theirs),
                median(ours),
                bare.isEmpty() ? "" : median(bare),
                ratio,
                bare.isEmpty() ? "" : String.format(Locale.ROOT, "%.1fx", (double) median(theirs) / median(bare)),
                BigDecimal.valueOf(job.target()).stripTrailingZeros(),
                ratio >= job.target() ? "met" : "**missed**");
    }

    private static long median(List<Long> millis) {
        return millis.stream().sorted().toList().get(millis.size() / 2);
    }
}
