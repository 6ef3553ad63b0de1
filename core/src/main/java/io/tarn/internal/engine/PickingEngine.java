package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.stream.IntStream;

/** The engines that keep one version whole: deduplicate the newest, and first-row the oldest. */
record PickingEngine(Pick pick) implements MergeEngine {
    enum Pick {
        OLDEST,
        NEWEST
    }

    @Override
    public List<Field> columnsNeededFor(RowType output) {
        return List.of();
    }

    @Override
    public MergeFunction newFunction(RowType input, int outputCount) {
        int[] output = IntStream.range(0, outputCount).toArray();
        return new MergeFunction() {
            private int[] positions = {};

            @Override
            public Merged apply(Batch rows, Versions versions) {
                if (positions.length < versions.keyCount()) {
                    positions = new int[Math.max(versions.keyCount(), 2 * positions.length)];
                }
                for (int key = 0; key < versions.keyCount(); key++) {
                    positions[key] = pick == Pick.NEWEST ? versions.newest(key) : versions.oldest(key);
                }
                return new Merged(rows.select(output), positions, versions.keyCount());
            }
        };
    }

    @Override
    public boolean picksStoredRow() {
        return true;
    }

    @Override
    public boolean lastWriteWins() {
        return pick == Pick.NEWEST;
    }

    @Override
    public boolean firstWriteWins() {
        return pick == Pick.OLDEST;
    }
}
