package io.tarn.internal.compaction;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.engine.Merged;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.CompleteRows;
import io.tarn.internal.merge.RowChanges;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the changelog of a compaction: +I for a new key, -U and +U for a changed one, and -D for a removed one. */
final class Differences implements AutoCloseable {
    private final RollingWriter writer;
    private final RowChanges changes;
    private final boolean logsDeletes;
    private final boolean logsUpdateBefore;
    /** Absent if even an update that changes nothing is logged. */
    private final int @Nullable [] comparedColumns;

    Differences(TableSchema schema, RollingWriter writer) {
        RowType records = SystemColumns.recordType(schema.columns());
        this.writer = writer;
        this.logsDeletes = !ChangeOptions.SKIP_DELETES.get(schema.options());
        this.logsUpdateBefore = !ChangeOptions.SKIP_UPDATE_BEFORE.get(schema.options());
        this.changes = new RowChanges(records);
        List<String> compared = new ArrayList<>(schema.columns().names());
        compared.removeAll(Option.names(ChangeOptions.UNCOMPARED_COLUMNS.get(schema.options())));
        this.comparedColumns = ChangeOptions.SKIP_EQUAL_ROWS.get(schema.options()) ? records.indexesOf(compared) : null;
    }

    /**
     * Logs the keys of one window.
     *
     * @param before the records that {@code beforeRows} refer to
     * @param beforeRows for each merged key its earlier row, or {@link CompleteRows#NONE}
     * @param touched for each merged key, whether it has a new version
     */
    void write(Batch before, int[] beforeRows, boolean[] touched, Merged after) {
        Batch comparedBefore = comparedColumns == null ? null : before.select(comparedColumns);
        List<Vector> comparedAfter = comparedColumns == null
                ? List.of()
                : after.rows().select(comparedColumns).columns();
        for (int key = 0; key < after.count(); key++) {
            int old = beforeRows[key];
            int current = after.positions()[key];
            boolean existed = old != CompleteRows.NONE
                    && !RowKind.retracts(before.kind(old).code());
            boolean exists = !after.retracts(key);
            if (!touched[key]
                    || (existed
                            && exists
                            && comparedBefore != null
                            && ValueEquality.equalRows(
                                    comparedBefore.type(), comparedBefore.columns(), old, comparedAfter, current))) {
                continue;
            }
            if (existed && (exists ? logsUpdateBefore : logsDeletes)) {
                changes.addOld(old, exists);
            }
            if (exists) {
                changes.addNew(current, existed);
            }
        }
        writer.write(changes.take(before, after.rows()));
    }

    List<ManifestEntry> finish() {
        return writer.finish();
    }

    @Override
    public void close() {
        writer.close();
    }
}
