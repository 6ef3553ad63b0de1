package io.tarn.table;

import io.tarn.data.BatchReader;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.util.List;

/**
 * Describes a streaming read. Where it starts is chosen by the table's options, such as {@code scan.snapshot-id} and
 * {@code consumer-id}. Immutable and thread-safe: each setting returns a new scan.
 */
public interface StreamScan {
    /** Reads these columns, in this order. */
    StreamScan select(List<String> columns);

    default StreamScan select(String... columns) {
        return select(List.of(columns));
    }

    /**
     * Returns exactly the changes that match this and any earlier filter. Where a primary-key table's changes lack the
     * old rows, only key and partition columns may be named: an update that left the filter would go unnoticed.
     */
    StreamScan filter(Predicate predicate);

    /** The type of the batches. It stays the same for a stream's life. */
    RowType outputType();

    /** Starts where the consumer stopped, else where the options say. */
    ChangeStream open();

    /** Continues from a position that a stream of this table gave, whatever the options say. */
    ChangeStream restore(StreamPosition position);

    /** Reads a split of a stream with the same filter, on any thread or machine. Its batches carry row kinds. */
    BatchReader read(Split split);
}
