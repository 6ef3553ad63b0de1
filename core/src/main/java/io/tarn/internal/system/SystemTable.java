package io.tarn.internal.system;

import io.tarn.error.TarnException;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.scan.SnapshotScan;
import io.tarn.internal.scan.TableRows;
import io.tarn.internal.stream.IncrementalRead;
import io.tarn.internal.stream.TableStreamScan;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.Commit;
import io.tarn.table.Compaction;
import io.tarn.table.KeyLookup;
import io.tarn.table.Scan;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.table.TableEditor;
import io.tarn.table.TableWriter;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A read-only view of a table.
 *
 * @param view from what a scan of the table would read to what this reads instead
 */
record SystemTable(Table table, String kind, UnaryOperator<RowSource> view) implements Table {
    @Override
    public TableName name() {
        return new TableName(table.name().database(), table.name().table() + "$" + kind);
    }

    @Override
    public Location location() {
        return table.location();
    }

    @Override
    public TableSchema schema() {
        TableSchema own = table.schema();
        RowSource source = view.apply(TableRows.ALL);
        if (source instanceof TableRows) {
            return own;
        }
        RowType columns = source.type(StoredTable.readable(table));
        int highestId = columns.fields().stream().mapToInt(Field::id).max().orElseThrow();
        return source instanceof AuditLog
                ? new TableSchema(
                        own.id(),
                        columns,
                        highestId,
                        List.of(),
                        own.partitionKeys(),
                        own.options(),
                        null,
                        own.timeMillis())
                : new TableSchema(0, columns, highestId, List.of(), List.of(), Map.of(), null, own.timeMillis());
    }

    @Override
    public Optional<Snapshot> latestSnapshot() {
        return table.latestSnapshot();
    }

    @Override
    public Table withOptions(Map<String, String> options) {
        return new SystemTable(table.withOptions(options), kind, view);
    }

    @Override
    public Scan newScan() {
        SnapshotScan rows = IncrementalRead.scan(StoredTable.readable(table));
        RowSource source = view.apply(rows.source());
        if (rows.source() instanceof IncrementalRead && !(source instanceof AuditLog) && !kind.equals("files")) {
            throw TarnException.invalidArgument(
                    name() + " cannot be read incrementally. Read the table, its $audit_log or its $files.");
        }
        if (source instanceof Listing && rows.snapshot().isPresent()) {
            source.checkTimeTravel(rows.store());
        }
        return rows.from(source);
    }

    @Override
    public StreamScan newStreamScan() {
        RowSource source = view.apply(TableRows.ALL);
        if (source instanceof Listing
                || (source instanceof TableRows && table.schema().hasPrimaryKey())) {
            throw TarnException.unsupported("Cannot stream " + name() + ". Stream the table or its $audit_log.");
        }
        return TableStreamScan.of(StoredTable.readable(table), source);
    }

    @Override
    public TableWriter newWriter() {
        throw readOnly();
    }

    @Override
    public Commit newCommit() {
        throw readOnly();
    }

    @Override
    public Compaction planCompaction() {
        throw readOnly();
    }

    @Override
    public TableEditor editor() {
        throw readOnly();
    }

    @Override
    public KeyLookup newLookup() {
        throw TarnException.invalidArgument(name() + " has no key to look up. Scan it with a filter.");
    }

    private TarnException readOnly() {
        return TarnException.invalidArgument(name() + " can only be read. Name a table that holds data.");
    }

    @Override
    public String toString() {
        return name().toString();
    }
}
