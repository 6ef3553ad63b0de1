package io.tarn.internal.merge;

import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.data.Vector;
import io.tarn.internal.sort.KeySorter;
import io.tarn.internal.sort.SortedRows;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The deduplicate merge engine: of a key's versions, the newest wins. Not thread-safe; reuses its memory. */
public final class Deduplicator {
    private final KeySorter sorter;
    private int[] winners = {};

    public Deduplicator(RowType keyType) {
        sorter = new KeySorter(keyType);
    }

    /**
     * Picks one row for each key.
     *
     * @param sequences absent if, among equal keys, a later row is always newer
     * @param kinds absent if no row retracts
     * @return how many {@link #winners()} there are
     */
    public int pick(
            List<Vector> keys, @Nullable LongVector sequences, @Nullable IntVector kinds, Retractions retractions) {
        SortedRows sorted = sorter.sort(keys, keys.get(0).size());
        winners = sorted.order();
        int count = sequences == null ? keepLast(sorted) : keepNewest(sorted, sequences.values(), kinds);
        return kinds == null || retractions == Retractions.KEEP ? count : dropRetractions(kinds.values(), count);
    }

    /** The positions of the picked rows, in key order. */
    public int[] winners() {
        return winners;
    }

    private int keepLast(SortedRows sorted) {
        boolean[] sameAsNext = sorted.sameAsNext();
        int count = 0;
        for (int i = 0; i < sorted.count(); i++) {
            winners[count] = winners[i];
            count += sameAsNext[i] ? 0 : 1;
        }
        return count;
    }

    /** On equal sequence numbers an addition beats a retraction, and then the later row wins. */
    private int keepNewest(SortedRows sorted, long[] sequences, @Nullable IntVector kinds) {
        boolean[] sameAsNext = sorted.sameAsNext();
        int count = 0;
        int best = -1;
        for (int i = 0; i < sorted.count(); i++) {
            int row = winners[i];
            if (best < 0
                    || sequences[row] > sequences[best]
                    || (sequences[row] == sequences[best] && (!retracts(kinds, row) || retracts(kinds, best)))) {
                best = row;
            }
            if (!sameAsNext[i]) {
                winners[count++] = best;
                best = -1;
            }
        }
        return count;
    }

    private static boolean retracts(@Nullable IntVector kinds, int row) {
        return kinds != null && RowKind.retracts(kinds.get(row));
    }

    private int dropRetractions(int[] kinds, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            winners[kept] = winners[i];
            kept += RowKind.retracts(kinds[winners[i]]) ? 0 : 1;
        }
        return kept;
    }
}
