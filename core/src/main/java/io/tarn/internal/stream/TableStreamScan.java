package io.tarn.internal.stream;

import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.scan.SnapshotScan;
import io.tarn.internal.scan.TableRows;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.table.ChangeStream;
import io.tarn.table.Split;
import io.tarn.table.StreamPosition;
import io.tarn.table.StreamScan;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/** The streaming read of a table, or of its audit log. */
public final class TableStreamScan implements StreamScan {
    private final SnapshotScan reader;

    private TableStreamScan(SnapshotScan reader) {
        this.reader = reader;
    }

    /** A stream whose splits are read through {@code rows}. */
    public static StreamScan of(TableStore store, RowSource rows) {
        StreamOptions.check(store);
        return new TableStreamScan(new SnapshotScan(store).from(rows));
    }

    @Override
    public StreamScan select(List<String> columns) {
        return new TableStreamScan(reader.select(columns));
    }

    @Override
    public StreamScan filter(Predicate predicate) {
        SnapshotScan filtered = reader.filter(predicate);
        checkFilterable(RowType.of(filtered.boundFilter().columns()).names());
        return new TableStreamScan(filtered);
    }

    private void checkFilterable(List<String> columns) {
        TableSchema schema = reader.store().schema();
        ChangeOptions.Producer producer = ChangeOptions.producer(schema);
        boolean logsOldRows =
                (producer == ChangeOptions.Producer.LOOKUP || producer == ChangeOptions.Producer.FULL_COMPACTION)
                        && !ChangeOptions.SKIP_UPDATE_BEFORE.get(schema.options());
        // An audit log is a list of events and no table, so any of them may be left out.
        if (schema.hasPrimaryKey() && !logsOldRows && reader.source() instanceof TableRows) {
            for (String column : columns) {
                if (!schema.primaryKey().contains(column)
                        && !schema.partitionKeys().contains(column)) {
                    throw TarnException.invalidArgument("A stream of "
                            + reader.store().name() + " cannot filter by '"
                            + column + "': an update that leaves the filter would go unnoticed. Filter by key"
                            + " and partition columns, or set 'changelog-producer' to 'lookup'.");
                }
            }
        }
    }

    @Override
    public RowType outputType() {
        return reader.outputType();
    }

    @Override
    public ChangeStream open() {
        return restore(StreamStart.position(reader.store()));
    }

    @Override
    public ChangeStream restore(StreamPosition position) {
        TableStore store = reader.store();
        RowType stored = store.schema().columns();
        RowPolicy policy = reader.authorize();
        Filter filter = reader.boundFilter();
        checkFilterable(policy.inputs(RowType.of(filter.columns()).names()));
        List<String> used = new ArrayList<>(
                policy.inputs(outputType().including(filter.columns()).names()));
        used.retainAll(stored.names());
        return new SnapshotStream(
                store,
                stored.select(used).fields(),
                policy.pushable(filter, stored).on(stored.names()),
                position,
                () -> checkUnchanged(policy));
    }

    /** Under another policy, rows that were read would never be retracted, and older ones would be missing. */
    private void checkUnchanged(RowPolicy policy) {
        if (!reader.authorize().text().equals(policy.text())) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    "Cannot stream " + reader.store().name()
                            + ": its row filters or column masks have changed. Read the table afresh.");
        }
    }

    @Override
    public BatchReader read(Split split) {
        return reader.read(split);
    }
}
