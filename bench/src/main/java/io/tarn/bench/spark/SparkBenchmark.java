package io.tarn.bench.spark;

import io.tarn.bench.cluster.Timings;
import io.tarn.bench.workload.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs suites in rounds, in which the systems take turns. Every answer is checked. */
@Command(
        name = "bench spark",
        mixinStandardHelpOptions = true,
        description = "Times Spark on Tarn's connector and on Paimon's, and prints Markdown tables.")
public final class SparkBenchmark implements Callable<Integer> {
    private enum Choice {
        JOBS,
        TPCH
    }

    @Parameters(description = "jobs, tpch, or by default both. See also 'bench spark shapes --help'.")
    private List<Choice> choices = List.of(Choice.values());

    @Option(names = "--scale", defaultValue = "0.3", description = "TPC-H's scale factor; ${DEFAULT-VALUE} by default.")
    private double scale;

    @Option(
            names = "--warm-up",
            defaultValue = "1",
            description = "Rounds that do not count; ${DEFAULT-VALUE} by default.")
    private int warmUps;

    @Option(
            names = "--repeats",
            defaultValue = "3",
            description = "Rounds whose median counts; ${DEFAULT-VALUE} by default.")
    private int repeats;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            description = "An option for Spark's JVM, such as one that starts a flight recording.")
    private List<String> jvmOptions = List.of();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SparkBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Path root = Path.of(System.getProperty("tarn.root"));
        TpchData data = TpchData.generate(root.resolve("target/bench-spark"), scale);
        Path directory = Files.createTempDirectory("tarn-bench-spark");
        try (SparkProcess spark = new SparkProcess(root, directory, jvmOptions)) {
            for (Choice choice : choices) {
                run(choice == Choice.JOBS ? new Jobs(spark, data, directory) : new Queries(spark, data));
            }
        } finally {
            Directories.delete(directory);
        }
        return 0;
    }

    private void run(Suite suite) {
        suite.prepare();
        Timings timings = new Timings();
        for (int round = 0; round < warmUps + repeats; round++) {
            if (round == warmUps) {
                timings.reset();
            }
            System.err.println("Round " + (round + 1) + " of " + (warmUps + repeats));
            suite.round(timings);
        }
        System.out.println(suite.report(timings));
    }
}
