package io.tarn.internal.format;

import io.tarn.internal.concurrent.Workers;
import io.tarn.types.RowType;
import java.util.Map;

/**
 * How to write a file.
 *
 * @param columns their ids are stored, unless they are {@link Field#NO_ID}
 * @param copies from a column's index to that of another which always holds the same values, so that they are encoded
 *     once. Primary-key files store every key column twice.
 * @param options the table's options, of which the format reads its own
 * @param memoryBytes roughly how much the writer may buffer
 */
public record WriteRequest(
        RowType columns, Map<Integer, Integer> copies, Map<String, String> options, long memoryBytes, Workers workers) {
    public static WriteRequest of(RowType columns, Map<String, String> options) {
        return new WriteRequest(columns, Map.of(), options, 64 << 20, Workers.shared());
    }
}
