package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ScanMode;

/** A table that both systems change, beside a twin to which Paimon alone does the same. Its first column is the key, and a partition column comes last. */
final class Twins {
    private static final TableName SHARED = TableName.parse("shared");
    private static final TableName TWIN = TableName.parse("twin");

    private final TarnEngine tarn;
    private final PaimonConnector connector;
    private final PaimonEngine paimon;
    private final StringJoiner history = new StringJoiner(", ");
    private final boolean isPartitioned;
    private long sharedSeen;
    private long twinSeen;

    /** What three reads gave, each in order of key. */
    record Reads(List<List<Object>> byTarn, List<List<Object>> byPaimon, List<List<Object>> ofTwin) {}

    Twins(TarnEngine tarn, PaimonConnector connector, TableDefinition definition) throws Exception {
        this.tarn = tarn;
        this.connector = connector;
        paimon = connector.plain();
        history.add(new TreeMap<>(definition.options()).toString());
        isPartitioned = !definition.partitionKeys().isEmpty();
        tarn.create(SHARED, definition);
        paimon.create(TWIN, definition);
    }

    /** Where -D removes a row, Paimon loses one that another row of its key follows in the same commit. */
    static List<Change> withoutRowsAfterDeletes(List<Change> changes) {
        Set<Object> deleted = new HashSet<>();
        List<Change> kept = new ArrayList<>();
        for (Change change : changes) {
            if (!deleted.contains(change.row().get(0))) {
                kept.add(change);
            }
            if (change.kind() == RowKind.DELETE) {
                deleted.add(change.row().get(0));
            }
        }
        return kept;
    }

    void write(Engine engine, List<Change> changes) throws Exception {
        history.add(engine + " writes");
        engine.write(SHARED, changes);
        connector.write(TWIN, changes);
    }

    void compact(Engine engine) throws Exception {
        history.add(engine + " compacts");
        engine.compact(SHARED);
        connector.compact(TWIN);
    }

    void setOption(String key, String value) throws Exception {
        history.add(key + "=" + value);
        paimon.alter(SHARED, SchemaChange.setOption(key, value));
        paimon.alter(TWIN, SchemaChange.setOption(key, value));
    }

    Reads rows() throws Exception {
        return new Reads(byKey(tarn.read(SHARED), 0), byKey(paimon.read(SHARED), 0), byKey(paimon.read(TWIN), 0));
    }

    /** The changelog since the last call, with each row's kind in front. */
    Reads newChangelog() throws Exception {
        Table shared = tarn.catalog().table(SHARED);
        Reads reads = new Reads(
                byKey(Changelogs.after(shared, sharedSeen), 1),
                byKey(changelogAfter(SHARED, sharedSeen), 1),
                byKey(changelogAfter(TWIN, twinSeen), 1));
        sharedSeen = Changelogs.latestId(shared);
        twinSeen = Changelogs.latestId(tarn.catalog().table(TWIN));
        return reads;
    }

    /** Asserts that all three reads agree, on the rows and on the latest changelog, and returns that changelog. */
    List<List<Object>> verify() throws Exception {
        assertAgree("rows", rows(), 0);
        Reads changelog = newChangelog();
        assertAgree("changelog", changelog, 1);
        return changelog.byTarn();
    }

    /** Key by key, so that a failure shows one key rather than the table. */
    private void assertAgree(String what, Reads reads, int keyColumn) {
        List<Map<Object, List<List<Object>>>> grouped = Stream.of(reads.byTarn(), reads.byPaimon(), reads.ofTwin())
                .map(rows -> rows.stream().collect(Collectors.groupingBy(row -> row.get(keyColumn))))
                .toList();
        for (Object key :
                grouped.stream().flatMap(rows -> rows.keySet().stream()).collect(Collectors.toSet())) {
            List<List<List<Object>>> versions = grouped.stream()
                    .map(rows -> rows.getOrDefault(key, List.of()))
                    .toList();
            assertThat(versions.stream().distinct().count())
                    .withFailMessage(
                            () -> "The " + what + " by Tarn, by Paimon and of the twin: " + versions + " after " + this)
                    .isOne();
        }
    }

    private List<List<Object>> changelogAfter(TableName name, long snapshotId) throws Exception {
        FileStoreTable table = paimon.table(name);
        List<List<Object>> rows = new ArrayList<>();
        long latest = Changelogs.latestId(tarn.catalog().table(name));
        for (long id = snapshotId + 1; id <= latest; id++) {
            if (table.snapshot(id).changelogManifestList() == null) {
                continue;
            }
            var plan = table.newSnapshotReader()
                    .withSnapshot(id)
                    .withMode(ScanMode.CHANGELOG)
                    .read();
            try (RecordReader<InternalRow> reader = table.newRead().createReader(plan.splits())) {
                reader.forEachRemaining(row -> rows.add(Changelogs.withKind(
                        RowKind.valueOf(row.getRowKind().name()), PaimonValues.fromRow(table.rowType(), row))));
            }
        }
        return rows;
    }

    /** A stable sort, since only the order within a key and partition is promised. */
    private List<List<Object>> byKey(List<List<Object>> rows, int keyColumn) {
        return rows.stream()
                .sorted(Comparator.<List<Object>, Integer>comparing(row -> (Integer) row.get(keyColumn))
                        .thenComparing(row -> isPartitioned ? (Integer) row.get(row.size() - 1) : (Integer) 0))
                .toList();
    }

    @Override
    public String toString() {
        return history.toString();
    }
}
