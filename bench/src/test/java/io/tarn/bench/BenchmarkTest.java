package io.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.bench.engine.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the workloads at the tiny size, where what counts is that every sum agrees. */
final class BenchmarkTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @TempDir
    Path directory;

    @Test
    void bothSystemsGiveTheRightSumsInEveryWarmWorkload() {
        int exitCode = run(
                "append",
                "load",
                "load-dynamic",
                "upsert",
                "compact",
                "merge",
                "scan",
                "filter",
                "commit",
                "plan",
                "history",
                "csv",
                "json");

        assertThat(output.toString(UTF_8))
                .doesNotContain("FAILED")
                .containsPattern("\\| merge-all +\\| nested +\\| tiny +\\| [\\d.~]+ +\\| [\\d.~]+ +\\| [\\d.]+x")
                .containsPattern("\\| Bytes on disk: append .*(met|missed)");
        assertThat(exitCode).isZero();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void refusesAnUnknownWorkload() {
        assertThat(run("scna")).isEqualTo(2);
        assertThat(output.size()).isZero();
    }

    private int run(String... workloads) {
        List<String> options =
                List.of("--size=tiny", "--repeats=1", "--warm-up=0", "--dir=" + directory, "--memory-dir=" + directory);
        return Benchmark.run(
                new PrintStream(output, true, UTF_8),
                Launcher.with(options, workloads).toArray(String[]::new));
    }
}
