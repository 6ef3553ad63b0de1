package io.tarn.internal.system;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.predicate.Predicate;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.util.List;

/** Rows in memory, as a scan. */
public record BatchScan(Batch rows, RowType outputType, Predicate predicate) implements Scan {
    public BatchScan(Batch rows) {
        this(rows, rows.type(), Predicate.and());
    }

    private record Whole(long rowCount) implements Split {
        @Override
        public long sizeBytes() {
            return 0;
        }

        @Override
        public int fileCount() {
            return 0;
        }
    }

    @Override
    public Scan select(List<String> columns) {
        return new BatchScan(rows, rows.type().select(columns), predicate);
    }

    @Override
    public Scan filter(Predicate more) {
        return new BatchScan(rows, outputType, Predicate.and(predicate, more));
    }

    @Override
    public Scan atSnapshot(long snapshotId) {
        throw TarnException.unsupported("These rows have no snapshots.");
    }

    @Override
    public List<Split> plan() {
        return List.of(new Whole(rows.rowCount()));
    }

    @Override
    public BatchReader read(Split split) {
        return ResidualFilter.read(
                outputType,
                Filter.bind(predicate, rows.type()),
                columns -> BatchReader.of(rows.select(rows.type().indexesOf(columns.names()))));
    }
}
