package io.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.ManualPage;
import io.tarn.testing.Python;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PySparkExamplesIT {
    private static final String BEFORE = """
            spark.sql("CREATE DATABASE lake.shop")
            frame = spark.range(3)
            """;
    private static final String AFTER = """
            spark.streams.active[0].processAllAvailable()
            spark.streams.active[0].stop()
            print(sorted(row.id for row in spark.table("lake.shop.mirror").collect()))
            """;

    @Test
    void theGuidesPythonRunsWithTheGuidesOptions(@TempDir Path directory) {
        ManualPage page = ManualPage.read("docs/spark.md");
        String launch = page.code("sh")
                .replace("/data/", directory + "/")
                .replace("tarn-spark-V.jar", System.getProperty("tarn.bundle"));
        String code = page.code("python").replace("/data/", directory + "/");

        assertThat(Python.runInSparkShell(directory, launch, BEFORE + code + AFTER))
                .endsWith("[0, 1, 2]\n");
    }
}
