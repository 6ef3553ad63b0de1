package io.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.codec.StreamCodec;
import io.tarn.testing.Minio;
import io.tarn.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The formats and places that load reads and export writes. */
final class FileSourcesTest {
    private static final String ROWS = "id,name,at,instant\n1,é,2024-03-04 10:00:00,2024-03-04 09:00:00Z\n2,,,\n";

    @TempDir
    Path directory;

    private TarnRunner tarn;

    @BeforeEach
    void loadStandardInput() {
        tarn = new TarnRunner(directory.resolve("warehouse"));
        assertThat(tarn.runWithInput(ROWS, "load", "-", "t").exitCode()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f.parquet",
                "f.ORC",
                "f.avro",
                "f.tsv",
                "f.json",
                "f.jsonl.gz",
                "f.csv.bz2",
                "f.csv.zst",
                "f.csv.lz4"
            })
    void anExportLoadsAsTheSameRowsWithOrWithoutItsSuffix(String name) throws IOException {
        Path file = directory.resolve(name);
        tarn.succeed("export", "t", file);
        tarn.succeed("load", file, "copy");
        tarn.succeed(
                "load",
                Files.move(
                        file, directory.resolve("f" + StreamCodec.ofFile(name).suffix())),
                "copy",
                "--overwrite");

        assertThat(exported("copy")).isEqualTo(ROWS);
    }

    @Test
    void loadsFoldersAndPatternsWithTheColumnsThatFolderNamesHold() throws IOException {
        Path data = directory.resolve("data [1]");
        Files.writeString(
                Files.createDirectories(data.resolve("day=2026-01-02")).resolve("b.json"), "{\"n\":2}");
        Files.writeString(
                Files.createDirectories(data.resolve("day=2026-01-01")).resolve("a.csv"), "n\n1\n");
        Files.writeString(data.resolve("_SUCCESS"), "?");
        Files.writeString(data.resolve("empty.csv"), "");

        tarn.succeed("load", data, "all");
        tarn.succeed("load", directory + "/**/a.{csv,tsv}", "some");

        assertThat(exported("all")).isEqualTo("n,day\n1,2026-01-01\n2,2026-01-02\n");
        assertThat(exported("some")).isEqualTo("n,day\n1,2026-01-01\n");
        Files.writeString(data.resolve("README.md"), "words");
        assertThat(tarn.fail("load", data, "all")).contains("README.md", "--format");
    }

    @Test
    void exportsToS3AndLoadsFromIt() throws IOException {
        Minio.Bucket bucket = Minio.newBucket();
        String folder = bucket.location().path() + "/out";

        assertThat(withS3(bucket, "export", "t", folder + "/a.csv.gz").exitCode())
                .isZero();
        assertThat(withS3(bucket, "export", "t", folder + "/a.csv.gz").err()).contains("exists");
        assertThat(withS3(bucket, "export", "t", folder + "/a.csv.gz", "--overwrite")
                        .exitCode())
                .isZero();
        assertThat(withS3(bucket, "export", "t", folder + "/b.parquet").exitCode())
                .isZero();
        assertThat(withS3(bucket, "export", "t", folder + "/c.json").exitCode()).isZero();
        assertThat(withS3(bucket, "load", folder, "all").err()).startsWith("Loaded 6 rows");
        assertThat(withS3(bucket, "load", folder + "/*.gz", "some").err()).startsWith("Loaded 2 rows");
        assertThat(exported("some")).isEqualTo(ROWS);
    }

    private TarnRunner.Outcome withS3(Minio.Bucket bucket, String... args) {
        return tarn.run(Stream.concat(
                        Stream.of(args),
                        bucket.options().entrySet().stream().map(option -> "--catalog-option=" + option))
                .toArray());
    }

    @Test
    void aDryRunChecksEveryRowAndChangesNothing() throws IOException {
        Path file = Files.writeString(directory.resolve("in.csv"), "id,extra\n3,x\n,y\n");

        assertThat(tarn.succeed("load", file, "db.new", "--dry-run").err())
                .startsWith("Changed nothing. Checked 2 rows for the new table db.new");
        assertThat(tarn.fail("load", file, "db.new", "--dry-run", "--primary-key", "id"))
                .contains("line 3, column id");
        assertThat(tarn.succeed("load", file, "t", "--dry-run", "--merge-schema")
                        .out())
                .contains("instant", "extra");
        assertThat(directory.resolve("warehouse/db.db")).doesNotExist();
        assertThat(exported("t")).isEqualTo(ROWS);
    }

    @Test
    void aRequiredColumnOfOneFileIsNoRuleForTheTable() {
        Path file = directory.resolve("strict.parquet");
        tarn.succeed("sql", "CREATE TABLE strict (n INT NOT NULL, list ARRAY<INT NOT NULL> NOT NULL)");
        tarn.succeed("export", "strict", file);

        assertThat(tarn.succeed("load", file, "new", "--dry-run").out()).isEqualTo("n     INT\nlist  ARRAY<INT>\n");
    }

    @Test
    void keepsTextFromRunningInASpreadsheet() throws IOException {
        tarn.runWithInput("=name,n\n=1+1,-5\n@x,1\na;=b,2\nplain,3\n", "load", "-", "risky");
        Path file = directory.resolve("sheet.csv");

        tarn.succeed("export", "risky", file, "--for-spreadsheet");

        assertThat(Files.readString(file))
                .isEqualTo("\uFEFF\"'=name\",n\n\"'=1+1\",-5\n\"'@x\",1\n\"a;=b\",2\nplain,3\n");
    }

    @Test
    void loadsTheRealMatchesWithoutLosingACell() throws SQLException {
        Path matches = SharedData.path("real/football.json");
        Path copy = directory.resolve("copy.parquet");
        tarn.succeed("load", matches, "matches");
        tarn.succeed("export", "matches", copy);

        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement();
                ResultSet same = sql.executeQuery(
                        "SELECT count(*) FROM (FROM '" + matches + "' INTERSECT ALL FROM '" + copy + "')")) {
            same.next();
            assertThat(same.getInt(1)).isEqualTo(6508);
        }
    }

    private String exported(String table) throws IOException {
        Path file = directory.resolve("exported.csv");
        tarn.succeed("export", table, file, "--overwrite");
        return Files.readString(file);
    }
}
