package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.operation.History;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.SharedData;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn tail} and {@code tarn diff}. */
final class ChangeCommandsTest {
    @TempDir
    Path directory;

    private TarnRunner tarn;

    @BeforeEach
    void createTable() throws IOException {
        tarn = new TarnRunner(directory.resolve("warehouse"));
        load("1,a\n2,b\n", "--primary-key", "id");
        load("2,c\n3,d\n");
    }

    private void load(String rows, String... flags) throws IOException {
        Path file = Files.writeString(directory.resolve("in.csv"), "id,name\n" + rows);
        tarn.succeed(
                Stream.concat(Stream.of("load", file, "t"), Stream.of(flags)).toArray());
    }

    private TarnRunner.Outcome tail(Object... flags) {
        return tarn.succeed(Stream.concat(Stream.of("tail", "t", "--no-follow", "--format", "csv"), Stream.of(flags))
                .toArray());
    }

    @Test
    void tailStartsWhereItIsTold() {
        assertThat(tail().out()).isEqualTo("rowkind,id,name\n+I,1,a\n+I,2,c\n+I,3,d\n");
        assertThat(tail("--from-start").out()).isEqualTo("rowkind,id,name\n+I,1,a\n+I,2,b\n+I,2,c\n+I,3,d\n");
        assertThat(tail("--from-snapshot", 2, "--columns", "NAME").out()).isEqualTo("rowkind,name\n+I,c\n+I,d\n");
        assertThat(tail("--from-now").out()).isEqualTo("rowkind,id,name\n");
        assertThat(tarn.succeed("tail", "t", "--no-follow", "--format", "jsonl").out())
                .startsWith("{\"rowkind\":\"+I\",\"id\":1,\"name\":\"a\"}\n");
        assertThat(tarn.succeed("tail", "t", "--no-follow").out())
                .startsWith("rowkind │ id │ name\n")
                .hasLineCount(5);
    }

    @Test
    void tailResumesAndSaysWhatItSkips() throws IOException {
        tail("--consumer-id", "one");
        tail("--consumer-id", "all");
        load("3,d\n", "--overwrite");
        load("4,e\n");

        TarnRunner.Outcome resumed = tail("--consumer-id", "one");
        assertThat(resumed.out()).isEqualTo("rowkind,id,name\n+I,4,e\n");
        assertThat(resumed.err()).contains("Skipped 1 overwrite", "streaming-read-overwrite=true");
        assertThat(tail("--consumer-id", "one").out()).hasLineCount(1);
        assertThat(tail("--consumer-id", "all", "--option", "streaming-read-overwrite=true")
                        .out())
                .isEqualTo("rowkind,id,name\n-D,1,a\n-D,2,c\n+I,4,e\n");
    }

    @Test
    void tailFollowsCommitsAndRecordsOnlyWhatItCouldWrite() {
        Table table = TableFixtures.catalog(tarn.warehouse()).table("t");
        List<String> written = new ArrayList<>();
        OutputStream reader = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                written.add(new String(bytes, offset, length, UTF_8));
                if (written.size() > 1) {
                    throw new TarnException(ErrorCode.STORAGE, "The disk is full.");
                }
                TableFixtures.insert(table, Rows.row(9L, "z"));
            }
        };
        Console console = new Console(
                InputStream.nullInputStream(),
                reader,
                OutputStream.nullOutputStream(),
                Map.of("TARN_WAREHOUSE", tarn.warehouse().toString()),
                0);
        String[] command = "tail t --from-now --consumer-id c --format csv --option continuous.discovery-interval=1ms"
                .split(" ", -1);

        assertThat(assertTimeoutPreemptively(Duration.ofMinutes(2), () -> Main.run(console, command)))
                .isOne();

        assertThat(written).startsWith("rowkind,id,name\n", "+I,9,z\n");
        assertThat(tail("--consumer-id", "c").out()).isEqualTo("rowkind,id,name\n+I,9,z\n");
    }

    @Test
    void refusesBadArguments() {
        assertThat(tarn.run("tail", "t", "--from-now", "--from-start").exitCode())
                .isEqualTo(2);
        assertThat(tarn.fail("tail", "t", "--option", "scan.snapshotid=1"))
                .contains("Did you mean 'scan.snapshot-id'?");
        assertThat(tarn.fail("tail", "t", "--columns", "nme")).contains("'name'");
        assertThat(tarn.fail("tail", "t$files")).contains("Cannot stream");
        assertThat(tarn.fail("diff", "t", 1, 9)).contains("snapshot 9", "from 1 to 2");
        assertThat(tarn.fail("diff", "t", "june", 2)).contains("june");
        assertThat(tarn.fail("diff", "t$files", 1, 2)).contains("holds data");
    }

    @Test
    void diffPrintsOldAndNewRows() {
        History.of(TableFixtures.catalog(tarn.warehouse()).table("t")).createTag("now");

        TarnRunner.Outcome forwards = tarn.succeed("diff", "t", 1, "now", "--format", "csv");
        assertThat(forwards.out()).isEqualTo("rowkind,id,name\n-U,2,b\n+U,2,c\n+I,3,d\n");
        assertThat(forwards.err()).isEqualToIgnoringNewLines("1 added, 1 changed, 0 removed.");
        assertThat(tarn.succeed("diff", "t", "now", 1, "--format", "csv").out())
                .isEqualTo("rowkind,id,name\n-U,2,c\n+U,2,b\n-D,3,d\n");
    }

    /** The figures come from DuckDB and from Python: 26,277 rows are added or changed. */
    @Test
    void diffOfRealDataFourYearsApart() {
        Path later = SharedData.path("real/runways-2026-08-22.csv");
        tarn.succeed("load", SharedData.path("real/runways-2022-01-01.csv"), "runways", "--primary-key", "id");
        tarn.succeed("load", later, "runways");
        tarn.succeed("load", later, "runways", "--overwrite");

        TarnRunner.Outcome upserted = tarn.succeed("diff", "runways", 1, 2, "--format", "csv");
        assertThat(upserted.err()).startsWith("5,292 added, 20,985 changed, 0 removed.");
        assertThat(upserted.out().lines().filter(line -> line.startsWith("+")).count())
                .isEqualTo(26_277);
        assertThat(tarn.succeed("diff", "runways", 1, 3, "--format", "csv").err())
                .startsWith("5,292 added, 20,985 changed, 169 removed.");
    }
}
