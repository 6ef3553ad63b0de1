package io.tarn.internal.sort;

import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of rows by key columns that hold no null, in {@link ValueOrder}. Not thread-safe; reuses its memory.
 *
 * <p>A key is a string of unsigned words. As many of its varying bits as fit are packed above the row number into one
 * long, and those longs are sorted. Rows that still tie are sorted again by the bits that follow. So keys of any type
 * and length need no comparator, and most need one round.
 */
public final class KeySorter {
    private final List<TypeKind> kinds;
    private final LongSorter longs = new LongSorter();
    private int[] order = {};
    private boolean[] sameAsNext = {};
    private long[] packed = {};
    private long[] words = {};
    /** Ranges still to sort, as from, to, column and offset. */
    private int[] pending = new int[64];

    private int pendingSize;

    public KeySorter(RowType keyType) {
        kinds = keyType.children().stream().map(DataType::kind).toList();
    }

    /** The sorted rows, valid until the next call. */
    public SortedRows sort(List<Vector> keys, int rowCount) {
        if (order.length < rowCount) {
            int capacity = Math.max(rowCount, 2 * order.length);
            order = new int[capacity];
            sameAsNext = new boolean[capacity];
            packed = new long[capacity];
            words = new long[capacity];
        }
        for (int row = 0; row < rowCount; row++) {
            order[row] = row;
        }
        if (rowCount > 0) {
            sameAsNext[rowCount - 1] = false;
            push(0, rowCount, 0, 0);
        }
        int rowBits = bitsOf(rowCount);
        while (pendingSize > 0) {
            pendingSize -= 4;
            int at = pendingSize;
            sortRange(keys, rowBits, pending[at], pending[at + 1], pending[at + 2], pending[at + 3]);
        }
        return new SortedRows(rowCount, order, sameAsNext);
    }

    private void sortRange(List<Vector> keys, int rowBits, int from, int to, int firstColumn, int firstOffset) {
        int column = firstColumn;
        int offset = firstOffset;
        int room = Long.SIZE - 1 - rowBits;
        int used = 0;
        Arrays.fill(packed, from, to, 0);
        while (column < keys.size() && used < room) {
            int nextOffset = KeyWords.extract(kinds.get(column), keys.get(column), offset, order, from, to, words);
            int wanted = fold(from, to, room - used);
            if (wanted > room - used) {
                // Rows that tie on the leading bits span a narrower range, so this word is simply taken again.
                used = room;
                break;
            }
            used += wanted;
            column += nextOffset == KeyWords.END ? 1 : 0;
            offset = nextOffset == KeyWords.END ? 0 : nextOffset;
        }
        for (int i = from; i < to; i++) {
            packed[i] = (packed[i] << rowBits) | order[i];
        }
        longs.sort(packed, words, from, to, rowBits, used);
        unpack(from, to, rowBits);
        if (column < keys.size()) {
            pushTies(from, to, column, offset);
        }
    }

    /** Appends up to {@code room} of the words' varying bits to the packed keys, and returns how many they have. */
    private int fold(int from, int to, int room) {
        long first = words[from];
        long min = first;
        long max = first;
        long varying = 0;
        for (int i = from; i < to; i++) {
            long word = words[i];
            min = word < min ? word : min;
            max = word > max ? word : max;
            varying |= word ^ first;
        }
        if (varying == 0) {
            return 0;
        }
        int rangeBits = bitsOf(max - min);
        int wanted = rangeBits - Long.numberOfTrailingZeros(varying);
        int taken = Math.min(wanted, room);
        int dropped = rangeBits - taken;
        for (int i = from; i < to; i++) {
            packed[i] = (packed[i] << taken) | ((words[i] - min) >>> dropped);
        }
        return wanted;
    }

    private void unpack(int from, int to, int rowBits) {
        long rowMask = (1L << rowBits) - 1;
        for (int i = from; i < to - 1; i++) {
            order[i] = (int) (packed[i] & rowMask);
            // The sign of a difference, since a comparison would branch unpredictably.
            sameAsNext[i] = (((packed[i] ^ packed[i + 1]) - rowMask - 1) >>> 63) == 1;
        }
        order[to - 1] = (int) (packed[to - 1] & rowMask);
    }

    private void pushTies(int from, int to, int column, int offset) {
        int start = from;
        for (int i = from; i < to; i++) {
            if (!sameAsNext[i]) {
                if (i > start) {
                    push(start, i + 1, column, offset);
                }
                start = i + 1;
            }
        }
    }

    private void push(int from, int to, int column, int offset) {
        if (pendingSize == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingSize);
        }
        pending[pendingSize++] = from;
        pending[pendingSize++] = to;
        pending[pendingSize++] = column;
        pending[pendingSize++] = offset;
    }

    private static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
