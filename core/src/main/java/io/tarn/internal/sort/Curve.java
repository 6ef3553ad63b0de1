package io.tarn.internal.sort;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Gives rows their positions on a Z or Hilbert curve through the ranks of some columns. Not thread-safe. */
public final class Curve {
    /** With more, a position would have fewer than three bits of each. */
    public static final int MAX_COLUMNS = 21;

    private static final int MAX_BITS = 14;
    private static final int MAX_SAMPLE_ROWS = 2 << MAX_BITS;

    private final Ranks[] ranks;
    private final int bits;
    private final boolean isHilbert;

    private Curve(Batch sample, boolean isHilbert) {
        this.isHilbert = isHilbert;
        ranks = new Ranks[sample.type().size()];
        bits = Math.min(MAX_BITS, (Long.SIZE - 1) / ranks.length);
        Arrays.setAll(ranks, i -> new Ranks(RowType.of(sample.type().field(i)), sample.column(i), bits));
    }

    /** A curve for the columns of a reader, which it samples within a budget and closes. */
    public static Curve sampling(RowType columns, BatchReader rows, boolean isHilbert, long budgetBytes) {
        SplittableRandom random = new SplittableRandom(0);
        BatchBuilder sample = new BatchBuilder(columns);
        double share = 1;
        try (rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                pick(batch, share, random, sample);
                if (sample.rowCount() > MAX_SAMPLE_ROWS || sample.retainedBytes() > budgetBytes) {
                    Batch all = sample.build();
                    sample = new BatchBuilder(columns);
                    pick(all, 0.5, random, sample);
                    share /= 2;
                }
            }
        }
        return new Curve(sample.build(), isHilbert);
    }

    private static void pick(Batch batch, double share, SplittableRandom random, BatchBuilder sample) {
        int[] picked = IntStream.range(0, batch.rowCount())
                .filter(row -> random.nextDouble() < share)
                .toArray();
        sample.append(batch.take(picked, 0, picked.length, null), 0, picked.length);
    }

    public Vector positions(Batch columns) {
        long[] positions = new long[columns.rowCount()];
        int[] point = new int[ranks.length];
        for (int row = 0; row < positions.length; row++) {
            for (int i = 0; i < point.length; i++) {
                point[i] = ranks[i].of(columns.column(i), row);
            }
            positions[row] = isHilbert ? hilbert(point, bits) : interleave(point, bits);
        }
        return new LongVector(positions.length, positions, null);
    }

    private static long interleave(int[] point, int bits) {
        long position = 0;
        for (int bit = bits - 1; bit >= 0; bit--) {
            for (int coordinate : point) {
                position = (position << 1) | ((coordinate >>> bit) & 1);
            }
        }
        return position;
    }

    /** Skilling's method: undo each level's reflections and swaps, and read the interleaved bits as a Gray code. */
    private static long hilbert(int[] point, int bits) {
        for (int bit = bits - 1; bit > 0; bit--) {
            int lower = (1 << bit) - 1;
            for (int i = 0; i < point.length; i++) {
                if (((point[i] >>> bit) & 1) == 1) {
                    point[0] ^= lower;
                } else {
                    int swapped = (point[0] ^ point[i]) & lower;
                    point[0] ^= swapped;
                    point[i] ^= swapped;
                }
            }
        }
        long position = interleave(point, bits);
        for (int shift = 1; shift < Long.SIZE; shift *= 2) {
            position ^= position >>> shift;
        }
        return position;
    }
}
