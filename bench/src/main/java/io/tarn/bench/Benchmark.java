package io.tarn.bench;

import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.measure.Schedule;
import io.tarn.bench.scale.ScaleBenchmark;
import io.tarn.bench.workload.Rig;
import io.tarn.bench.workload.Workload;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Chooses the cases from the command line and runs them. Exits with 1 if any gave a wrong result or failed. */
@Command(
        name = "bench",
        description = "Runs Tarn beside Apache Paimon and prints a Markdown table.",
        sortOptions = false,
        subcommands = ScaleBenchmark.class)
public final class Benchmark implements Callable<Integer> {
    private static final Duration TIME_PER_CASE = Duration.ofSeconds(1);
    private static final int MAX_REPEATS = 7;

    private enum Side {
        TARN,
        PAIMON
    }

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = WorkloadNames.class,
            description = "Any of ${COMPLETION-CANDIDATES}, or a family such as scan or cli. All by default.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--shape",
            split = ",",
            paramLabel = "SHAPE",
            description =
                    "lineitem, text and nested by default; or wide, deep, long-key, skewed, sparse or partitions, which have no target but to be no slower.")
    private List<String> shapeNames = new ArrayList<>();

    @Option(
            names = "--size",
            split = ",",
            paramLabel = "SIZE",
            defaultValue = "small,large",
            description = "small or large; both by default. tiny only checks results.")
    private List<Size> sizes;

    @Option(
            names = "--only",
            paramLabel = "tarn|paimon",
            description = "Times one system, which then reads back its own tables.")
    private @Nullable Side only;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "By default up to 7, as many as begin within a second.")
    private int repeats;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            defaultValue = "3",
            description =
                    "The most for each system in a workload's first case, and twice that of later ones; 3 by default.")
    private int warmUpSeconds;

    @Option(names = "--profile", description = "Prints the methods in which the timed parts spent their time.")
    private boolean profile;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            defaultValue = "${sys:java.io.tmpdir}",
            description = "Where to put tables; ${DEFAULT-VALUE} by default.")
    private Path diskDirectory;

    @Option(
            names = "--memory-dir",
            paramLabel = "DIR",
            defaultValue = "/dev/shm",
            description = "A memory file system for small commits; ${DEFAULT-VALUE} by default, if it exists.")
    private Path memoryDirectory;

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    private boolean help;

    private final PrintStream out;

    private Benchmark(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) {
        System.exit(run(System.out, args));
    }

    static int run(PrintStream out, String... args) {
        return new CommandLine(new Benchmark(out))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args);
    }

    @Override
    public Integer call() throws IOException {
        List<Workload> workloads = choose("workload", Workload.all(), Workload::name, names);
        List<Shape> shapes = shapeNames.isEmpty()
                ? Shape.usual()
                : choose(
                        "shape",
                        Stream.concat(Shape.usual().stream(), Shape.unusual().stream())
                                .toList(),
                        Shape::name,
                        shapeNames);
        if (!Files.isDirectory(diskDirectory)) {
            throw new ParameterException(spec.commandLine(), diskDirectory + " is not a directory.");
        }
        Launcher launcher = new Launcher(Path.of(System.getProperty("tarn.root")));
        Path memory = Files.isDirectory(memoryDirectory) ? memoryDirectory : diskDirectory;
        Report report = new Report(out);
        try (Rig rig = new Rig(launcher, diskDirectory, memory, only == null ? null : only.name())) {
            Runtime.getRuntime().addShutdownHook(new Thread(rig::close));
            report.begin(Setting.describe(rig));
            new Runner(rig, schedule(), profile, report).run(workloads, shapes, sizes);
        }
        report.end();
        return report.hasFailures() ? 1 : 0;
    }

    private Schedule schedule() {
        Duration warmUp = Duration.ofSeconds(warmUpSeconds);
        if (repeats > 0) {
            return new Schedule(warmUp, repeats, repeats, Duration.ZERO);
        }
        // A profile of a short job needs more samples than its median does.
        return new Schedule(warmUp, 1, profile ? 10 * MAX_REPEATS : MAX_REPEATS, TIME_PER_CASE);
    }

    /** The items with the wanted names, where a name that no item has stands for those that begin with it. */
    private <T> List<T> choose(String kind, List<T> items, Function<T, String> name, List<String> wanted) {
        List<String> known = items.stream().map(name).toList();
        Set<String> chosen = new HashSet<>(wanted.isEmpty() ? known : List.of());
        for (String word : wanted) {
            List<String> matches = known.contains(word)
                    ? List.of(word)
                    : known.stream().filter(each -> each.startsWith(word + "-")).toList();
            if (matches.isEmpty()) {
                throw new ParameterException(spec.commandLine(), "There is no " + kind + " named " + word + ".");
            }
            chosen.addAll(matches);
        }
        return items.stream().filter(item -> chosen.contains(name.apply(item))).toList();
    }

    /** For the help text. */
    static final class WorkloadNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Workload.all().stream().map(Workload::name).iterator();
        }
    }
}
