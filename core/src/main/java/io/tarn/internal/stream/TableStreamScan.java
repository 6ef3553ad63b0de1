package io.tarn.internal.stream;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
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
import io.tarn.types.Field;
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
        TableSchema schema = reader.store().schema();
        ChangeOptions.Producer producer = ChangeOptions.producer(schema);
        boolean logsOldRows =
                (producer == ChangeOptions.Producer.LOOKUP || producer == ChangeOptions.Producer.FULL_COMPACTION)
                        && !ChangeOptions.SKIP_UPDATE_BEFORE.get(schema.options());
        // An audit log is a list of events and no table, so any of them may be left out.
        if (schema.hasPrimaryKey() && !logsOldRows && reader.source() instanceof TableRows) {
            for (Field column : filtered.boundFilter().columns()) {
                if (!schema.primaryKey().contains(column.name())
                        && !schema.partitionKeys().contains(column.name())) {
                    throw TarnException.invalidArgument("A stream of "
                            + reader.store().name() + " cannot filter by '"
                            + column.name() + "': an update that leaves the filter would go unnoticed. Filter by key"
                            + " and partition columns, or set 'changelog-producer' to 'lookup'.");
                }
            }
        }
        return new TableStreamScan(filtered);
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
        List<Field> used = new ArrayList<>(
                outputType().including(reader.boundFilter().columns()).fields());
        used.removeIf(column -> stored.find(column.name()) < 0);
        return new SnapshotStream(store, used, reader.boundFilter().on(stored.names()), position);
    }

    @Override
    public BatchReader read(Split split) {
        return reader.read(split);
    }
}
