package io.tarn.bench.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tarn.bench.cluster.Contender;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@link SqlRunner} with one connector's jars. */
final class Connector implements AutoCloseable {
    private final Path tables;
    private final Process process;
    private final Writer statements;
    private final BufferedReader answers;

    record Answer(long millis, String rows) {}

    /** @param libraries the starts of the names of this process's jars that it needs too */
    Connector(Contender contender, Path parent, List<String> libraries, int rows) throws IOException {
        Path directory = parent.resolve(contender.key());
        Path jar = Path.of(
                System.getProperty("tarn.root"),
                "target/bench-flink",
                contender == Contender.TARN ? "tarn-flink.jar" : "paimon-flink-2.2.jar");
        List<String> classPath =
                new ArrayList<>(List.of(Files.readString(jar.resolveSibling("flink-class-path")), jar.toString()));
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(path -> Stream.concat(libraries.stream(), Stream.of("tarn-bench", "tpch", "guava"))
                        .anyMatch(new File(path).getName()::startsWith))
                .forEach(classPath::add);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms5g",
                "-Xmx5g",
                "-Xmn1g",
                "-XX:+UseParallelGC",
                // Otherwise a job that reaches fresh pages of the heap pays for them, and the next does not.
                "-XX:+AlwaysPreTouch",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + Files.createDirectories(directory)));
        Stream.ofNullable(System.getenv("BENCH_JAVA_OPTS"))
                .flatMap(options -> Stream.of(options.split(" +")))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                String.join(File.pathSeparator, classPath),
                SqlRunner.class.getName(),
                directory.resolve("warehouse").toString(),
                Integer.toString(rows)));
        tables = directory.resolve("warehouse/default.db");
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        statements = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    Answer run(String statement) throws IOException {
        statements.write(statement + "\n");
        statements.flush();
        String[] parts =
                requireNonNull(answers.readLine(), () -> "Failed: " + statement).split(" ", 2);
        return new Answer(Long.parseLong(parts[0]), parts[1]);
    }

    /** Copies a table's directory, which is quicker than writing its rows again. */
    void copy(String from, String to) throws IOException {
        try (Stream<Path> files = Files.walk(tables.resolve(from))) {
            for (Path file : files.toList()) {
                Files.copy(file, tables.resolve(to).resolve(tables.resolve(from).relativize(file)));
            }
        }
    }

    @Override
    public void close() throws IOException {
        statements.close();
        process.onExit().join();
    }
}
