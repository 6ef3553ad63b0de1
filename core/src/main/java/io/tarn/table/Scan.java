package io.tarn.table;

import io.tarn.data.BatchReader;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.util.List;

/** A read of one snapshot. Immutable and thread-safe: each setting returns a new scan. */
public interface Scan {
    /** Reads these columns, in this order. With none, batches only count rows. */
    Scan select(List<String> columns);

    default Scan select(String... columns) {
        return select(List.of(columns));
    }

    /** Returns exactly the rows that match this and any earlier filter. */
    Scan filter(Predicate predicate);

    /** Reads this snapshot instead of the one that is latest when the scan is planned. */
    Scan atSnapshot(long snapshotId);

    /** The type of the batches. */
    RowType outputType();

    /** Lists the work. Splits can be read in any order, on any thread or machine. */
    List<Split> plan();

    /** Reads a split that was planned by a scan with the same filter. */
    BatchReader read(Split split);

    /** Plans, and reads one split after another on the caller's thread. */
    default BatchReader read() {
        return BatchReader.concat(plan(), this::read);
    }
}
