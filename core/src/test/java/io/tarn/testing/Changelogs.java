package io.tarn.testing;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Reads changelogs straight from their manifests. */
public final class Changelogs {
    private Changelogs() {}

    /** The changelog of the snapshots after one, in order. Each row is its {@link RowKind}, then its values. */
    public static List<List<Object>> after(Table table, long snapshotId) {
        TableStore store = ((StoredTable) table).store();
        StoredRows stored = new StoredRows(store, DeletionVectors.NONE);
        List<List<Object>> rows = new ArrayList<>();
        for (long id = snapshotId + 1; id <= latestId(table); id++) {
            Snapshot.ManifestList list = store.snapshots().read(id).changelog();
            List<ManifestEntry> files = list == null
                    ? List.of()
                    : store.manifests().readList(list).stream()
                            .flatMap(manifest -> store.manifests().read(manifest).stream())
                            .toList();
            try (BatchReader reader = BatchReader.concat(
                    files, file -> stored.readWithKinds(file, table.schema().columns(), Filter.ALL))) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.rowCount(); row++) {
                        rows.add(withKind(batch.kind(row), batch.row(row)));
                    }
                }
            }
        }
        return rows;
    }

    public static long latestId(Table table) {
        return table.latestSnapshot().map(Snapshot::id).orElse(0L);
    }

    public static List<Object> withKind(RowKind kind, List<Object> values) {
        List<Object> row = new ArrayList<>(values);
        row.add(0, kind);
        return row;
    }
}
