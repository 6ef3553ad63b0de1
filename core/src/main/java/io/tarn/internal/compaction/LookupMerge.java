package io.tarn.internal.compaction;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.internal.engine.MergeFunction;
import io.tarn.internal.engine.Merged;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.internal.engine.Versions;
import io.tarn.internal.merge.CompleteRows;
import io.tarn.internal.merge.MergeSpec;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.merge.Windows;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Merges fresh runs with what their keys held before, in one sorted pass and without local lookup files. It yields the
 * completely merged rows, and on the way marks replaced rows as deleted and logs the differences.
 *
 * <p>The runs come oldest first, in three groups: those only looked into, which stay in the table; those with complete
 * rows that are being rewritten; and the fresh ones.
 */
final class LookupMerge implements BatchReader {
    /** In the runs that are looked into, a row's position has its file's number above this many bits. */
    static final int POSITION_BITS = 32;

    private final Windows windows;
    private final int lookedIntoRuns;
    private final MergeSpec spec;
    private final Effects effects;
    private final VersionSorter sorter;
    private final MergeFunction function;
    private final CompleteRows completeRows;
    private final int[] recordColumns;
    private int[] beforeRows = {};
    private boolean[] touched = {};
    private @Nullable Batch reuse;

    /**
     * What the merge produces besides rows.
     *
     * @param marks by file number; empty without deletion vectors, and otherwise the output ends with the position
     */
    record Effects(
            Retractions retractions,
            List<RoaringBitmap> marks,
            @Nullable Differences changelog) {}

    LookupMerge(Windows windows, int lookedIntoRuns, int completeRuns, MergeSpec spec, Effects effects) {
        this.windows = windows;
        this.lookedIntoRuns = lookedIntoRuns;
        this.spec = spec;
        this.effects = effects;
        sorter = spec.newSorter();
        recordColumns = IntStream.range(
                        0, spec.outputType().size() - (effects.marks().isEmpty() ? 0 : 1))
                .toArray();
        function = spec.engine().newFunction(spec.inputType(), recordColumns.length);
        completeRows = new CompleteRows(completeRuns);
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = windows.next(); rows != null; rows = windows.next()) {
            Versions all = sorter.sort(rows);
            completeRows.dropHidden(all, windows.runOfRow());
            Versions written = keysToWrite(rows, all);
            if (written.keyCount() == 0) {
                continue;
            }
            Merged merged = function.apply(rows, written);
            if (effects.changelog() != null) {
                effects.changelog().write(rows.select(recordColumns), beforeRows, touched, merged);
            }
            merged = effects.retractions().applyTo(merged);
            if (merged.count() > 0) {
                reuse = merged.gather(reuse);
                return reuse;
            }
        }
        return null;
    }

    /** Leaves out the keys that stay where they are, and marks the rows that others replace. */
    private Versions keysToWrite(Batch rows, Versions versions) {
        if (touched.length < versions.keyCount()) {
            touched = new boolean[2 * versions.keyCount()];
            beforeRows = new int[2 * versions.keyCount()];
        }
        long[] places = effects.marks().isEmpty() ? null : ((LongVector) rows.column(recordColumns.length)).values();
        boolean firstWriteWins = spec.engine().firstWriteWins();
        int[] starts = versions.starts();
        int[] order = versions.order();
        int keyCount = 0;
        int rowCount = 0;
        for (int key = 0; key < versions.keyCount(); key++) {
            int from = starts[key];
            int to = starts[key + 1];
            int before = completeRows.rowOf(key);
            boolean isTouched = before == CompleteRows.NONE || (to - from > 1 && !firstWriteWins);
            boolean staysInTable = before != CompleteRows.NONE && windows.runOfRow()[before] < lookedIntoRuns;
            if (staysInTable && !isTouched) {
                continue;
            }
            if (staysInTable && places != null) {
                effects.marks().get((int) (places[before] >>> POSITION_BITS)).add((int) places[before]);
            }
            beforeRows[keyCount] = before;
            touched[keyCount] = isTouched;
            starts[keyCount++] = rowCount;
            for (int i = from; i < to; i++) {
                order[rowCount++] = order[i];
            }
        }
        starts[keyCount] = rowCount;
        return new Versions(keyCount, starts, order);
    }

    @Override
    public void close() {
        windows.close();
    }
}
