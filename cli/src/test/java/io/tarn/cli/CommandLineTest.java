package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CommandLineTest {
    @TempDir
    Path directory;

    private TarnRunner tarn;
    private Path csv;

    @BeforeEach
    void writeFile() throws IOException {
        tarn = new TarnRunner(directory.resolve("warehouse"));
        csv = Files.writeString(directory.resolve("in.csv"), "id,name\n1,Österreich\n2,NA\n");
    }

    @Test
    void loadsCompactsAndExports() throws IOException {
        Path out = directory.resolve("out.csv");

        TarnRunner.Outcome loaded = tarn.succeed("load", csv, "geo.t", "--primary-key", "id", "--option", "bucket=1");
        assertThat(loaded.out()).isEmpty();
        assertThat(loaded.err())
                .startsWith("Loaded 2 rows into the new table geo.t (snapshot 1) in ")
                .hasLineCount(1);

        tarn.succeed("load", Files.writeString(csv, "id,name\n2,Namibia\n"), "geo.t");
        assertThat(tarn.succeed("compact", "geo.t").err()).startsWith("Compacted geo.t from 2 files of ");
        assertThat(tarn.succeed("compact", "geo.t").err()).startsWith("Found nothing to compact in geo.t");

        assertThat(tarn.succeed("export", "geo.t", out).err()).startsWith("Exported 2 rows to " + out + " (32 bytes)");
        assertThat(Files.readString(out)).isEqualTo("id,name\n1,Österreich\n2,Namibia\n");

        tarn.succeed("export", "geo.t", out, "--overwrite", "--snapshot", 1, "--columns", "NAME, id");
        assertThat(Files.readString(out)).isEqualTo("name,id\nÖsterreich,1\nNA,2\n");

        tarn.succeed("export", "geo.t", out, "--overwrite", "--columns", "name", "--where", "id % 2 = 0");
        assertThat(Files.readString(out)).isEqualTo("name\nNamibia\n");
    }

    @Test
    void takesTheWarehouseBeforeOrAfterTheCommand() {
        tarn.succeed("-w", directory.resolve("a"), "load", csv, "t");
        tarn.succeed("load", csv, "t", "-c", "warehouse=" + directory.resolve("b"));

        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in.csv", "a", "b");
    }

    @Test
    void aFailureIsOneLineAndExitCodeOne() {
        tarn.succeed("load", csv, "t");

        assertThat(tarn.fail("load", "missing\n.csv", "t")).isEqualTo("tarn: Cannot load missing .csv: no such file.");
        assertThat(tarn.fail("load", directory.resolve("*.orc"), "t")).contains("matches no file");
        assertThat(tarn.fail("export", "t", directory.resolve("out.xlsx"))).contains(".parquet, .orc");
        assertThat(tarn.fail("export", "t", directory.resolve("out.csv"), "--columns", "nme"))
                .contains("Did you mean 'name'?");
        assertThat(tarn.fail("compact", "nothing")).contains("default.nothing");
    }

    @Test
    void wrongUsageIsExitCodeTwo() {
        assertThat(List.of(
                        tarn.run(),
                        tarn.run("lod"),
                        tarn.run("load", csv),
                        tarn.run("load", csv, csv),
                        tarn.run("export", "t")))
                .allSatisfy(outcome -> assertThat(outcome.exitCode()).isEqualTo(2))
                .allSatisfy(outcome -> assertThat(outcome.out()).isEmpty());
        assertThat(tarn.run("lod").err()).contains("Did you mean 'load'?").hasLineCount(1);
        assertThat(tarn.succeed("load", "--help").out()).contains("--primary-key");
    }

    @Test
    void aCommandsNameElsewhereHidesNoOtherCommand() {
        assertThat(tarn.succeed("--help", "load").out()).contains("migrate-iceberg");
        assertThat(tarn.run("--profile", "admin").err()).contains("migrate-iceberg");
        assertThat(tarn.run("-w", "sql", "lod").err()).contains("Did you mean 'load'?");
        assertThat(tarn.succeed("-w", "load", "sql", "--help").out()).contains("STATEMENTS");
        assertThat(tarn.succeed("-wload", "fs", "ls", "--help").out()).contains("tarn fs ls");
    }

    @Test
    void onlyAClosedPipeEndsQuietly() {
        assertThat(helpInto(new IOException("Broken pipe"))).isEqualTo("0 ");
        assertThat(helpInto(new IOException("No space left on device")))
                .isEqualTo("1 tarn: Cannot write to standard output: No space left on device.\n");
    }

    @Test
    void aBugIsNotBlamedOnTheUser() {
        assertThat(helpInto(new IllegalStateException("oops")))
                .startsWith("1 tarn: internal error. This is a bug in Tarn")
                .contains("IllegalStateException: oops");
    }

    private static String helpInto(Exception failure) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[1], 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (failure instanceof IOException checked) {
                    throw checked;
                }
                throw (RuntimeException) failure;
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(new Console(InputStream.nullInputStream(), failing, err, Map.of(), 0), "--help");
        return exitCode + " " + err.toString(UTF_8);
    }
}
