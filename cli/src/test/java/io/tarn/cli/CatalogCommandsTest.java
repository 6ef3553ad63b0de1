package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CatalogCommandsTest {
    @TempDir
    Path home;

    @Test
    void aProfileLiesUnderTheCommandLine() throws IOException {
        save(
                "\uFEFF# mine\r\n[ a ] ; first\r\n  warehouse = /data/my lake  # here\r\n\r\ns3.secret-key=x#y=\r\nk = \" a # b \"\r\n[r]\r\nmetastore=rest\r\n[h]\r\nmetastore=hive");
        assertThat(options(Map.of("TARN_PROFILE", "a", "TARN_WAREHOUSE", "other")))
                .isEqualTo(Map.of("warehouse", "/data/my lake", "s3.secret-key", "x#y=", "k", " a # b "));
        assertThat(options(Map.of("TARN_PROFILE", "r"), "-c", "k=1", "sql", "--profile", "a", "-w", "w", "-c", "j=2"))
                .isEqualTo(Map.of("warehouse", "w", "s3.secret-key", "x#y=", "k", "1", "j", "2"));
        assertThat(options(Map.of(), "--profile", "r")).containsEntry("warehouse", "main");
        assertThat(options(Map.of(), "--profile", "h")).doesNotContainKey("warehouse");
    }

    @Test
    void secretsAreNeverPrinted() throws IOException {
        Path file = save("[a]\nwarehouse = s3://me:hunter2@bucket/x\nuri = jdbc:x?password=hunter2");
        assertThat(run("profiles")).contains("a  filesystem  s3://***@bucket/x").doesNotContain("hunter2", "warning");
        assertThat(run("--profile", "b", "sql", "SHOW TABLES")).contains("no profile 'b'");
        assertThat(run("-c", "jdbc.password:hunter2", "sql", "SHOW TABLES"))
                .contains("KEY=VALUE")
                .doesNotContain("hunter2");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        Files.writeString(file, "[wide]", StandardCharsets.UTF_16);
        assertThat(run("profiles")).contains("wide  filesystem", "chmod 600");
        for (String text : List.of("\nk = hunter2", "[a]\nk: hunter2", "[a]\nk = 'hunter2", "[a]\n[hunter2")) {
            save(text);
            assertThat(run("profiles")).contains("line 2").doesNotContain("hunter2");
        }
    }

    @Test
    void repairBringsTablesIntoAJdbcCatalogWhoseViewsCanBeExported() throws IOException {
        Path warehouse = home.resolve("lake");
        new TarnRunner(warehouse)
                .succeed("sql", "CREATE DATABASE d; CREATE TABLE d.t AS SELECT range id FROM range(4)");
        save("[j]\nmetastore = jdbc\nuri = jdbc:sqlite:" + home.resolve("catalog.db") + "\nwarehouse = " + warehouse);
        assertThat(
                        run(
                                "--profile",
                                "j",
                                "sql",
                                "CALL sys.repair(database_or_table => 'd'); CALL sys.repair(); CREATE VIEW d.v AS SELECT id, id * 2 twice FROM t"))
                .contains("Registered 1 table(s)", "Created view d.v");
        Path csv = home.resolve("v.csv");
        assertThat(run("--profile", "j", "export", "d.v", csv.toString(), "--columns", "TWICE", "--where", "id > 1"))
                .contains("Exported 2 rows");
        assertThat(csv).hasContent("twice\n4\n6\n");
    }

    @Test
    void theShellCompletesViewsAndTheirColumns() {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", home.toString()))) {
            catalog.views()
                    .create(
                            TableName.parse("recent"),
                            View.of(RowType.of(Field.of("total", DataTypes.INT)), "SELECT 1"));
            assertThat(new ShellCompleter(catalog, () -> "default").words("SELECT  FROM recent", ""))
                    .contains("recent", "total");
        }
    }

    private Path save(String text) throws IOException {
        Path file = Files.createDirectories(home.resolve(".config/tarn")).resolve("profiles.ini");
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rw-------"));
    }

    private Map<String, String> options(Map<String, String> environment, String... args) {
        try (TarnCommand tarn = new TarnCommand(console(environment, new ByteArrayOutputStream()))) {
            Commands.declare(tarn, List.of(args)).parseArgs(args);
            return tarn.catalogOptions();
        }
    }

    private String run(String... args) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Main.run(console(Map.of(), output), args);
        return output.toString(UTF_8);
    }

    private Console console(Map<String, String> variables, OutputStream output) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("HOME", home.toString());
        return new Console(InputStream.nullInputStream(), output, output, environment, 0);
    }
}
