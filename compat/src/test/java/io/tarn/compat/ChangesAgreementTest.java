package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.operation.History;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.ChangeStream;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Changes;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.StreamTableScan;
import org.apache.paimon.table.source.TableScan;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streams, incremental reads, consumers and system tables of one table, which both systems write. */
final class ChangesAgreementTest extends BothEngines {
    private static final List<String> SYSTEM_TABLES = List.of(
            "snapshots",
            "schemas",
            "options",
            "files",
            "manifests",
            "partitions",
            "tags",
            "branches",
            "consumers",
            "audit_log",
            "ro");

    private final Random random = new Random(3);
    private boolean hasKey;

    private void create(boolean keyed, String options) {
        hasKey = keyed;
        TableDefinition definition = TableDefinition.of(
                        Field.of("p", DataTypes.STRING), Field.of("k", DataTypes.INT), Field.of("v", DataTypes.STRING))
                .partitionedBy("p")
                .withOptions(options(options));
        tarn.create(NAME, keyed ? definition.withPrimaryKey("p", "k") : definition);
    }

    private void write(Engine engine) throws Exception {
        engine.write(
                NAME,
                Stream.generate(() -> new Change(
                                hasKey && random.nextInt(4) == 0 ? RowKind.DELETE : RowKind.INSERT,
                                row("p" + random.nextInt(2), random.nextInt(6), "v" + random.nextInt(1000))))
                        .limit(8)
                        .toList());
    }

    private Table ours(String name, String options) {
        return tarn.catalog().table(name).withOptions(options(options));
    }

    private org.apache.paimon.table.Table theirs(String name, String options) throws Exception {
        return paimon.anyTable(TableName.parse(name)).copy(options(options));
    }

    private static List<List<Object>> read(org.apache.paimon.table.Table table, TableScan.Plan plan)
            throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (RecordReader<InternalRow> reader = table.newReadBuilder().newRead().createReader(plan)) {
            reader.forEachRemaining(row -> rows.add(Changelogs.withKind(
                    RowKind.valueOf(row.getRowKind().name()), PaimonValues.fromRow(table.rowType(), row))));
        }
        return rows;
    }

    /** A plan may be empty although more is to come. */
    private List<List<Object>> drain(org.apache.paimon.table.Table table, StreamTableScan scan) throws IOException {
        long latest = Changelogs.latestId(tarn.catalog().table(NAME));
        List<List<Object>> rows = new ArrayList<>(read(table, scan.plan()));
        for (long tries = 0; tries < latest; tries++) {
            rows.addAll(read(table, scan.plan()));
        }
        return rows;
    }

    /** Only the changes of one key have an order. */
    private Map<Object, List<List<Object>>> byKey(List<List<Object>> changes) {
        return changes.stream().collect(Collectors.groupingBy(change -> hasKey ? change.subList(1, 3) : change));
    }

    /** Paimon leaves it to its connectors to drop retractions, and to cut times to their declared precision. */
    private void assertSameBatch(SoftAssertions softly, String name, String options) throws Exception {
        org.apache.paimon.table.Table theirs = theirs(name, options);
        ReadBuilder builder = theirs.newReadBuilder();
        List<List<Object>> expected = read(theirs, builder.newScan().plan()).stream()
                .filter(row -> !RowKind.retracts(((RowKind) row.get(0)).code()))
                .map(row -> row.stream()
                        .skip(1)
                        .map(value -> value instanceof LocalDateTime time ? time.truncatedTo(ChronoUnit.MILLIS) : value)
                        .toList())
                .toList();
        softly.assertThat(expected).as("Paimon's %s with %s", name, options).isNotEmpty();
        softly.assertThat(Rows.sorted(TableFixtures.read(ours(name, options))))
                .as("%s with %s", name, options)
                .isEqualTo(Rows.sorted(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "true, bucket=2", "true, changelog-producer=input", "true, bucket=1 changelog-producer=lookup",
        "true, bucket=1 changelog-producer=full-compaction", "true, bucket=1 deletion-vectors.enabled=true",
                "false, bucket=-1",
        "false, bucket=2 bucket-key=k"
    })
    void streamsAndIncrementalReadsAgree(boolean keyed, String options) throws Exception {
        create(keyed, options);
        write(tarn);
        History.of(tarn.catalog().table(NAME)).createTag("old");
        write(paimon);
        tarn.compact(NAME);
        write(tarn);
        long middle = Changelogs.latestId(tarn.catalog().table(NAME));
        tarn.overwrite(NAME, List.of(row("p0", 1, "new")));
        write(paimon);
        write(tarn);
        History.of(tarn.catalog().table(NAME)).createTag("new");
        long last = Changelogs.latestId(tarn.catalog().table(NAME));

        SoftAssertions softly = new SoftAssertions();
        List<String> starts = new ArrayList<>(List.of(
                "scan.mode=latest-full",
                "scan.mode=compacted-full",
                "scan.snapshot-id=2",
                "scan.timestamp-millis=0",
                "scan.mode=from-snapshot-full scan.snapshot-id=" + middle));
        if (!keyed) {
            starts.add("scan.snapshot-id=2 streaming-read-append-overwrite=true");
        }
        for (String start : starts) {
            StreamScan scan = ours("t", start).newStreamScan();
            org.apache.paimon.table.Table theirs = theirs("t", start);
            softly.assertThat(byKey(Changes.drain(scan, scan.open())))
                    .as(start)
                    .isNotEmpty()
                    .isEqualTo(byKey(drain(theirs, theirs.newReadBuilder().newStreamScan())));
        }
        for (String range : List.of(
                "incremental-between=1," + last,
                "incremental-between=1," + last + " incremental-between-scan-mode=delta",
                "incremental-between=old,new incremental-between-tag-to-snapshot=true")) {
            assertSameBatch(softly, "t", range);
            assertSameBatch(softly, "t$audit_log", range);
        }
        // Not the audit log: there Paimon also shows the stored deletes of keys that neither tag has.
        if (keyed) {
            assertSameBatch(softly, "t", "incremental-between=old,new");
        }
        softly.assertAll();
    }

    @Test
    void eachResumesTheOthersConsumer() throws Exception {
        create(false, "bucket=-1");
        write(tarn);
        StreamScan scan = ours("t", "consumer-id=c").newStreamScan();
        ChangeStream first = scan.open();
        assertThat(Changes.drain(scan, first)).hasSize(8);
        first.acknowledge(first.position());
        tarn.write(NAME, Change.inserts(List.of(row("p0", 1, "for Paimon"))));
        tarn.write(NAME, Change.inserts(List.of(row("p0", 2, "too"))));
        assertThat(paimon.expireAllButLatest(NAME)).isOne();

        org.apache.paimon.table.Table theirs = theirs("t", "consumer-id=c");
        StreamTableScan second = theirs.newReadBuilder().newStreamScan();
        assertThat(Changes.text(drain(theirs, second))).isEqualTo("+I p0=1=for Paimon, +I p0=2=too");
        second.notifyCheckpointComplete(second.checkpoint());
        paimon.write(NAME, Change.inserts(List.of(row("p0", 3, "for Tarn"))));

        assertThat(Changes.text(Changes.drain(scan, scan.open()))).isEqualTo("+I p0=3=for Tarn");
    }

    @ParameterizedTest
    @CsvSource({
        "true, bucket=2 changelog-producer=input",
        "true, bucket=1 deletion-vectors.enabled=true",
        "false, deletion-vectors.enabled=true"
    })
    void systemTablesAgree(boolean keyed, String options) throws Exception {
        create(keyed, options);
        write(tarn);
        write(paimon);
        tarn.compact(NAME);
        History history = History.of(tarn.catalog().table(NAME));
        history.createTag("kept", null, Duration.ofDays(2));
        paimon.table(NAME).createTag("plain", 1);
        history.createBranch("b", "kept");
        history.resetConsumer("c", 2);
        write(paimon);
        tarn.catalog().table(NAME).editor().delete(Predicate.equal("k", 1));
        tarn.catalog().alterTable(NAME, SchemaChange.addColumn("day", DataTypes.DATE));
        tarn.write(NAME, Change.inserts(List.of(row("p1", 9, null, LocalDate.of(2024, 2, 29)))));

        SoftAssertions softly = new SoftAssertions();
        for (String kind : SYSTEM_TABLES) {
            String name = "t$" + kind;
            softly.assertThat(tarn.catalog().table(name).schema().columns().fields().stream()
                            .map(field -> field.name() + " " + PaimonTypes.of(field.type()))
                            .toList())
                    .as(name)
                    .isEqualTo(theirs(name, "scan.mode=default").rowType().getFields().stream()
                            .map(field -> field.name() + " " + field.type())
                            .toList());
            assertSameBatch(softly, name, "scan.mode=default");
        }
        for (String name : List.of("t$files", "t$manifests", "t$partitions", "t$audit_log")) {
            assertSameBatch(softly, name, "scan.snapshot-id=2");
        }
        softly.assertAll();
    }
}
