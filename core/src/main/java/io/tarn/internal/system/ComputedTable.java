package io.tarn.internal.system;

import io.tarn.data.BatchBuilder;
import io.tarn.error.TarnException;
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
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A read-only table that has no files. Its rows are worked out anew for each scan. */
public record ComputedTable(TableName name, Location location, RowType columns, Consumer<BatchBuilder> rows)
        implements Table {
    @Override
    public TableSchema schema() {
        return new TableSchema(0, columns, columns.size() - 1, List.of(), List.of(), Map.of(), null, 0);
    }

    @Override
    public Optional<Snapshot> latestSnapshot() {
        return Optional.empty();
    }

    @Override
    public Table withOptions(Map<String, String> options) {
        if (!options.isEmpty()) {
            throw TarnException.invalidArgument(name + " has no history and takes no options. Read it without them.");
        }
        return this;
    }

    @Override
    public Scan newScan() {
        BatchBuilder builder = new BatchBuilder(columns);
        rows.accept(builder);
        return new BatchScan(builder.build());
    }

    @Override
    public StreamScan newStreamScan() {
        throw onlyScanned();
    }

    @Override
    public KeyLookup newLookup() {
        throw onlyScanned();
    }

    @Override
    public TableWriter newWriter() {
        throw onlyScanned();
    }

    @Override
    public Commit newCommit() {
        throw onlyScanned();
    }

    @Override
    public TableEditor editor() {
        throw onlyScanned();
    }

    @Override
    public Compaction planCompaction() {
        throw onlyScanned();
    }

    private TarnException onlyScanned() {
        return TarnException.invalidArgument(
                name + " can only be read, by a plain scan. Name a table that holds data.");
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
