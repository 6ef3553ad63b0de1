package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A class of the tests run in a process of its own, which reports in lines. */
public final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader lines;

    /** The arguments are {@code words}, followed by the catalog's options. */
    public ChildJvm(Class<?> main, Map<String, String> options, Object... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Stream.of(words).map(String::valueOf).forEach(command::add);
        options.forEach((key, value) -> command.add(key + "=" + value));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
        lines = process.inputReader(UTF_8);
    }

    /** The options among a child's arguments. */
    static Map<String, String> optionsIn(String[] arguments) {
        return Stream.of(arguments)
                .filter(word -> word.contains("="))
                .map(word -> word.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** Reads up to a line, and returns those before it. */
    public List<String> readUntil(String expected) throws IOException {
        List<String> earlier = new ArrayList<>();
        for (String line = lines.readLine(); !expected.equals(line); line = lines.readLine()) {
            assertThat(line)
                    .as(() -> "The process ended after: "
                            + earlier.subList(Math.max(0, earlier.size() - 20), earlier.size()))
                    .isNotNull();
            earlier.add(line);
        }
        return earlier;
    }

    /** Sends the byte that the child waits for. */
    public void proceed() throws IOException {
        process.getOutputStream().write(0);
        process.getOutputStream().flush();
    }

    /** Sends SIGKILL, and returns the lines that were not yet read. */
    public List<String> kill() {
        assertThat(process.toHandle().destroyForcibly()).isTrue();
        List<String> rest = lines.lines().toList();
        assertThat(process.onExit().join().exitValue()).as("%s", rest).isEqualTo(128 + 9);
        return rest;
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
