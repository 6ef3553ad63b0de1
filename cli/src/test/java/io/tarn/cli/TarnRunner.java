package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command in this process, on one warehouse. */
record TarnRunner(Path warehouse, Map<String, String> environment) {
    TarnRunner(Path warehouse) {
        this(warehouse, Map.of());
    }

    record Outcome(int exitCode, String out, String err) {}

    Outcome run(Object... args) {
        return runWithInput("", args);
    }

    Outcome runWithInput(String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("TARN_WAREHOUSE", warehouse.toString());
        Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, variables, 0);
        int exitCode = Main.run(console, Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a command that must succeed. */
    Outcome succeed(Object... args) {
        Outcome outcome = run(args);
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome;
    }

    /** Runs a command that must fail with exit code 1 and one line, and returns that line. */
    String fail(Object... args) {
        Outcome outcome = run(args);
        assertThat(outcome.exitCode()).as(outcome.err()).isOne();
        assertThat(outcome.err()).hasLineCount(1);
        return outcome.err().strip();
    }
}
