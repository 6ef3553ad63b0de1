package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.stream.IntStream;

/** The engines that keep one version whole: deduplicate the newest, and first-row the oldest. */
record PickingEngine(MergeRules rules) implements MergeEngine {
    @Override
    public List<Field> columnsNeededFor(RowType output) {
        return rules.sequenceFields();
    }

    @Override
    public MergeFunction newFunction(RowType input, int outputCount) {
        int[] output = IntStream.range(0, outputCount).toArray();
        boolean picksOldest = firstWriteWins();
        return new MergeFunction() {
            private int[] positions = {};

            @Override
            public Merged apply(Batch rows, Versions versions) {
                if (positions.length < versions.keyCount()) {
                    positions = new int[Math.max(versions.keyCount(), 2 * positions.length)];
                }
                for (int key = 0; key < versions.keyCount(); key++) {
                    positions[key] = picksOldest ? versions.oldest(key) : versions.newest(key);
                }
                IntVector kinds = rows.kinds();
                if (kinds != null && rules.ignoresDeletes()) {
                    pickAdditions(versions, kinds, positions);
                }
                return new Merged(rows.select(output), positions, versions.keyCount());
            }
        };
    }

    /** Passes over retractions that were stored before the table came to ignore them, as Paimon does. */
    private void pickAdditions(Versions versions, IntVector kinds, int[] positions) {
        for (int key = 0; key < versions.keyCount(); key++) {
            int from = versions.starts()[key];
            int count = versions.starts()[key + 1] - from;
            for (int i = 1; i < count && RowKind.retracts(kinds.get(positions[key])); i++) {
                positions[key] = versions.order()[from + (firstWriteWins() ? i : count - 1 - i)];
            }
        }
    }

    @Override
    public boolean picksStoredRow() {
        return true;
    }

    @Override
    public boolean lastWriteWins() {
        return !firstWriteWins() && rules.sequenceFields().isEmpty();
    }

    @Override
    public boolean restartsOnDelete() {
        return false;
    }

    @Override
    public boolean firstWriteWins() {
        return rules.kind() == EngineOptions.Kind.FIRST_ROW;
    }
}
