package io.tarn.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.bench.cluster.Answer;
import io.tarn.bench.cluster.Contender;
import io.tarn.bench.engine.Unchecked;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The process of {@code SparkSessions.java}, which runs statements and times them. */
final class SparkProcess implements AutoCloseable {
    private static final String ROW = "row ";
    private static final String END = "end ";

    private final Process process;
    private final BufferedReader replies;
    private final PrintStream requests;

    SparkProcess(Path root, Path directory, List<String> jvmOptions) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms6g",
                "-Xmx6g",
                "-XX:+UseParallelGC"));
        Stream.of(
                        "java.nio",
                        "sun.nio.ch",
                        "java.lang",
                        "java.lang.invoke",
                        "java.util",
                        "java.net",
                        "sun.util.calendar")
                .forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-cp",
                Files.readString(root.resolve("spark/target/spark-4.0-class-path")) + ":"
                        + root.resolve("target/bench-spark/jars/*"),
                root.resolve("bench/src/main/spark/SparkSessions.java").toString(),
                directory.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "AWS_EC2_METADATA_DISABLED", "true"));
        process = builder.start();
        replies = process.inputReader(UTF_8);
        requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    }

    Answer run(Contender session, String sql) {
        requests.println(session.key() + " " + sql.replace('\n', ' '));
        List<String> rows = new ArrayList<>();
        for (String line = Unchecked.call(replies::readLine); line != null; line = Unchecked.call(replies::readLine)) {
            if (line.startsWith(END)) {
                return new Answer(rows, Long.parseLong(line.substring(END.length())) / 1e6);
            }
            if (line.startsWith(ROW)) {
                rows.add(line.substring(ROW.length()));
            }
        }
        throw new IllegalStateException("Spark stopped at " + sql + " on " + session);
    }

    @Override
    public void close() {
        requests.close();
        if (!Unchecked.call(() -> process.waitFor(1, TimeUnit.MINUTES))) {
            process.destroyForcibly();
        }
    }
}
