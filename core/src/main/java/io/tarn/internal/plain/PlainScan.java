package io.tarn.internal.plain;

import io.tarn.data.BatchReader;
import io.tarn.internal.filter.Filter;
import io.tarn.predicate.Predicate;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.time.Instant;
import java.util.List;

/** A scan of whatever files are there when it is planned. */
record PlainScan(PlainTable table, RowType outputType, Predicate predicate) implements Scan {
    @Override
    public Scan select(List<String> columns) {
        return new PlainScan(table, table.schema().columns().select(columns), predicate);
    }

    @Override
    public Scan filter(Predicate more) {
        Filter.bind(more, table.schema().columns());
        return new PlainScan(table, outputType, Predicate.and(predicate, more));
    }

    @Override
    public Scan atSnapshot(long snapshotId) {
        throw table.lacks("time travel");
    }

    @Override
    public Scan atTag(String name) {
        throw table.lacks("time travel");
    }

    @Override
    public Scan atTime(Instant time) {
        throw table.lacks("time travel");
    }

    @Override
    public List<Split> plan() {
        return table.plan(bound());
    }

    @Override
    public BatchReader read(Split split) {
        return table.read(split, outputType, bound());
    }

    private Filter bound() {
        return Filter.bind(predicate, table.schema().columns());
    }
}
