package io.tarn.internal.merge;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.data.Vector;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.types.RowType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A large run with a few newer rows, which replace or delete those of their keys. That is how a bucket stands between
 * compactions. Only the newer keys are searched for, and the stretches between them are copied whole, with no sort.
 */
final class PatchedRun implements BatchReader {
    /** A newer row costs a search and two copies. With fewer old rows for each, sorting them all is as quick. */
    private static final int MIN_ROWS_FOR_EACH_PATCH = 32;

    private final int[] keyColumns;
    private final int[] outputColumns;
    private final KeyOrder keyOrder;
    private final BatchBuilder output;
    private final Side old;
    private final Side patches;

    /** Takes ownership of the readers, which give the spec's input columns, and each key once. */
    PatchedRun(MergeSpec spec, BatchReader oldRows, BatchReader newerRows) {
        RowType keyType = spec.schema().keyType();
        keyColumns = spec.inputType().indexesOf(keyType.names());
        outputColumns = IntStream.range(0, spec.outputType().size()).toArray();
        keyOrder = new KeyOrder(keyType);
        output = new BatchBuilder(spec.outputType());
        old = new Side(oldRows);
        patches = new Side(newerRows);
    }

    /** Whether the first of these runs may be patched with the others, and dwarfs them. */
    static boolean suits(MergeSpec spec, List<SortedRun> runs) {
        List<SortedRun> newer = runs.subList(1, runs.size());
        long newerRows = newer.stream()
                .mapToLong(run -> ManifestEntry.rowCount(run.files()))
                .sum();
        return !newer.isEmpty()
                && newerRows <= ManifestEntry.rowCount(runs.get(0).files()) / MIN_ROWS_FOR_EACH_PATCH
                && spec.engine().lastWriteWins()
                && !spec.comparesSequences()
                && !runs.get(0).mayHoldRetractions()
                && !(EngineOptions.ignoresDeletes(spec.schema())
                        && newer.stream().anyMatch(SortedRun::mayHoldRetractions));
    }

    @Override
    public @Nullable Batch next() {
        output.clear();
        while (output.rowCount() == 0) {
            boolean hasOld = old.fill();
            boolean hasPatches = patches.fill();
            if (!hasOld && !hasPatches) {
                return null;
            }
            if (!hasOld) {
                while (patches.hasRows()) {
                    addPatch();
                }
            } else if (hasPatches && compareToPatch(old.end - 1) >= 0) {
                weave();
            } else if (old.position > 0) {
                addOld(old.end);
            } else {
                old.position = old.end;
                return old.values;
            }
        }
        return output.build();
    }

    /** Up to the end of either side's batch. */
    private void weave() {
        output.expectTextLike(requireNonNull(old.values));
        output.growTo(old.end + old.end / MIN_ROWS_FOR_EACH_PATCH);
        while (old.hasRows() && patches.hasRows()) {
            int from = old.position;
            addOld(from + KeyOrder.firstWhere(old.end - from, row -> compareToPatch(from + row) >= 0));
            if (old.hasRows()) {
                old.position += compareToPatch(old.position) == 0 ? 1 : 0;
                addPatch();
            }
        }
    }

    private int compareToPatch(int oldRow) {
        return keyOrder.compare(old.keys, oldRow, patches.keys, patches.position);
    }

    private void addOld(int end) {
        if (end > old.position) {
            output.append(requireNonNull(old.values), old.position, end - old.position);
            old.position = end;
        }
    }

    private void addPatch() {
        if (patches.kinds == null || !RowKind.retracts(patches.kinds.get(patches.position))) {
            output.append(requireNonNull(patches.values), patches.position, 1);
        }
        patches.position++;
    }

    @Override
    public void close() {
        try (patches.reader) {
            old.reader.close();
        }
    }

    private final class Side {
        private final BatchReader reader;
        private List<Vector> keys = List.of();
        private @Nullable Batch values;
        private @Nullable IntVector kinds;
        private int position;
        private int end;
        private boolean isFinished;

        Side(BatchReader reader) {
            this.reader = reader;
        }

        boolean hasRows() {
            return position < end;
        }

        /** Moves on to the next batch if this one is used up. Returns false at the end. */
        boolean fill() {
            if (hasRows() || isFinished) {
                return !isFinished;
            }
            Batch batch = reader.next();
            if (batch == null) {
                isFinished = true;
                return false;
            }
            keys = batch.columns(keyColumns);
            values = new Batch(batch.type().select(outputColumns), batch.rowCount(), batch.columns(outputColumns));
            kinds = batch.kinds();
            position = 0;
            end = batch.rowCount();
            return true;
        }
    }
}
