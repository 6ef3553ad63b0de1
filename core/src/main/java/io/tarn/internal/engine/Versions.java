package io.tarn.internal.engine;

import java.util.Arrays;

/**
 * Rows grouped by key, in key order. Key {@code k} has the rows {@code order[starts[k]]} up to
 * {@code order[starts[k + 1]]}, oldest first, and at least one.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Versions(int keyCount, int[] starts, int[] order) {
    public int oldest(int key) {
        return order[starts[key]];
    }

    public int newest(int key) {
        return order[starts[key + 1] - 1];
    }

    public int rowCount() {
        return starts[keyCount] - starts[0];
    }

    public Versions slice(int fromKey, int count) {
        return count == keyCount
                ? this
                : new Versions(count, Arrays.copyOfRange(starts, fromKey, fromKey + count + 1), order);
    }
}
