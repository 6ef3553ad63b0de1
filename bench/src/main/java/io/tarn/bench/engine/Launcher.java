package io.tarn.bench.engine;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts JVMs as {@code ./tarn} does: with its options, and a class-data archive that is made in the same way. */
public final class Launcher {
    private final Path root;

    /** Takes the directory that holds {@code ./tarn}. */
    public Launcher(Path root) {
        this.root = root;
    }

    public List<String> tarn(String... arguments) {
        return with(List.of(root.resolve("tarn").toString()), arguments);
    }

    /**
     * Runs a program once to learn its classes, and returns the command that starts it with those archived.
     *
     * @param jars finds the names of the jars that it needs, among this JVM's
     */
    public List<String> train(Class<?> main, Pattern jars, Path scratch, String... arguments) {
        String classList = scratch.resolve("classes.list").toString();
        String archive = "-XX:SharedArchiveFile=" + scratch.resolve("classes.jsa");
        String classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(jar -> jars.matcher(new File(jar).getName()).find())
                .collect(Collectors.joining(File.pathSeparator));
        // Asking for help builds the options file. Of two settings of one option, the JVM takes the later.
        run(tarn("--help"));
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + root.resolve("target/launcher/options"),
                "-cp",
                classPath);
        run(with(with(java, "-Xshare:off", "-XX:DumpLoadedClassList=" + classList, main.getName()), arguments));
        run(with(java, archive, "-Xshare:dump", "-XX:SharedClassListFile=" + classList));
        return with(java, archive, "-Xshare:on", main.getName());
    }

    public static List<String> with(List<String> command, String... arguments) {
        return Stream.concat(command.stream(), Stream.of(arguments)).toList();
    }

    public static void run(List<String> command) {
        run(command, process -> {});
    }

    /** Runs a command to its end and returns what it printed, showing it to {@code watcher} every few milliseconds. */
    public static String run(List<String> command, Consumer<Process> watcher) {
        return Unchecked.call(() -> {
            Path log = Files.createTempFile("tarn-bench", ".log");
            try {
                Process process = new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
                while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
                    watcher.accept(process);
                }
                String output = Files.readString(log);
                if (process.exitValue() != 0) {
                    throw new IllegalStateException(command.get(0) + " failed: " + output);
                }
                return output;
            } finally {
                Files.delete(log);
            }
        });
    }
}
