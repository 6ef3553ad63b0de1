package io.tarn.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs scripts in the virtual environments that {@code scripts/install-services} sets up. */
public final class Python {

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Python() {}

    /**
     * Runs a script to its end, and returns its standard output. A failure is an error with its standard error.
     *
     * @param script relative to the project's root
     */
    public static String run(String script, Object... arguments) {
        return runIn("python", script, arguments);
    }

    /** Like {@link #run}, in the environment that has Paimon's Python client. */
    public static String runWithPaimon(String script, Object... arguments) {
        return runIn("pypaimon", script, arguments);
    }

    /** Like {@link #run}, in the environment that has PySpark, and with it a Spark distribution. */
    public static String runWithSpark(String script, Object... arguments) {
        return runIn("pyspark", script, arguments);
    }

    /** Runs code that uses {@code spark}, with the options of a command line such as {@code pyspark --jars a.jar}. */
    public static String runInSparkShell(Path directory, String commandLine, String code) {
        return runWithSpark("spark/src/test/python/in_shell.py", directory, commandLine, code);
    }

    private static String runIn(String environment, String script, Object... arguments) {
        Path interpreter = ServiceProcess.PROGRAMS.resolveSibling(environment + "/bin/python");
        if (!Files.isExecutable(interpreter)) {
            throw new AssertionError(interpreter + " is missing. Run scripts/install-services.");
        }
        ProcessBuilder builder = new ProcessBuilder(
                interpreter.toString(),
                "-B",
                "-X",
                "utf8",
                SharedData.projectRoot().resolve(script).toString());
        Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
        // A script has only the cloud keys that its test gives it.
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        try {
            Path output = Files.createTempFile("tarn-python", ".out");
            Path errors = Files.createTempFile("tarn-python", ".err");
            Process process = builder.redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                    throw new AssertionError(
                            script + (process.isAlive() ? " hangs:\n" : " failed:\n") + Files.readString(errors));
                }
                return Files.readString(output);
            } finally {
                process.destroyForcibly();
                Files.delete(output);
                Files.delete(errors);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
