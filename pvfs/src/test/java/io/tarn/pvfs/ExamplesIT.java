package io.tarn.pvfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableDefinition;
import io.tarn.testing.JavaSnippet;
import io.tarn.testing.ManualPage;
import io.tarn.testing.Python;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples for Hadoop and Spark. */
final class ExamplesIT {
    private static final ManualPage PAGE = ManualPage.read("docs/pvfs.md");
    private static final String PROGRAM = """
            import org.apache.hadoop.conf.*; import org.apache.hadoop.fs.*;

            public record Snippet(String token) implements java.util.concurrent.Callable<Object> {
                public Object call() throws Exception {
                    %s
                    return text;
                }
            }
            """;

    @TempDir
    java.nio.file.Path directory;

    @Test
    void javaReadsAFile() throws Exception {
        String code = localised(PAGE.code("java").replace("pvfs://main/media/photos", newCsvTable()));

        assertThat(JavaSnippet.run(PROGRAM.formatted(code), directory, TestServer.ADMIN_TOKEN))
                .isEqualTo("page\n/home\n");
    }

    @Test
    void sparkTurnsCsvIntoParquet() throws IOException {
        Path visits = Lake.LOCAL.newTable(TableDefinition.of(Field.of("page", DataTypes.STRING))
                .withOption("type", "format-table")
                .withOption("file.format", "parquet"));
        String launch = PAGE.examples("sh").stream()
                .map(ManualPage.Example::code)
                .filter(line -> line.startsWith("pyspark"))
                .findFirst()
                .orElseThrow()
                .replace("tarn-pvfs.jar", System.getProperty("tarn.bundle"))
                .replace("$TOKEN", TestServer.ADMIN_TOKEN);
        String code = PAGE.code("python")
                .replace("pvfs://main/web/visits_csv", newCsvTable())
                .replace("pvfs://main/web/visits", visits.toString());

        Python.runInSparkShell(directory, localised(launch), code);

        assertThat(TableFixtures.read(Lake.LOCAL.catalog().table(Lake.nameOf(visits))))
                .containsExactly(Rows.row("/home"));
    }

    private static String newCsvTable() throws IOException {
        Path table = Lake.LOCAL.newObjectTable();
        try (FileSystem files = Lake.LOCAL.open();
                OutputStream out = files.create(new Path(table, "a.csv"))) {
            out.write("page\n/home\n".getBytes(StandardCharsets.UTF_8));
        }
        return table.toString();
    }

    private static String localised(String code) {
        assertThat(code).contains("http://localhost:10000");
        return code.replace("http://localhost:10000", Lake.LOCAL.server().uri().toString());
    }
}
