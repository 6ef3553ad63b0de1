package io.tarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.SharedData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JavaExampleTest {
    @Test
    void theExampleRunsFromItsSource(@TempDir Path warehouse) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        SharedData.projectRoot()
                                .resolve("examples/FirstTable.java")
                                .toString(),
                        warehouse.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(process.getInputStream()).hasContent("[[rope, 9], [stove, 1]]\n9\n");
        assertThat(process.waitFor()).isZero();
    }
}
