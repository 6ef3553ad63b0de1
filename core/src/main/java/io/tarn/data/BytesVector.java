package io.tarn.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of {@link io.tarn.types.Layout#BYTES}, each a span of one byte array.
 *
 * <p>A flat vector has a span for each row, which is empty at a null. A coded vector has a dictionary id for each row,
 * which is 0 at a null. Spans may lie in any order, with gaps or overlaps.
 */
public final class BytesVector extends Vector {
    private static final int[] NO_IDS = {};

    private final byte[] data;
    private final long[] spans;
    private final @Nullable Dictionary dictionary;
    private final int[] ids;
    private final boolean isPacked;

    /** A flat vector. */
    public BytesVector(int size, byte[] data, long[] spans, boolean @Nullable [] nulls) {
        this(size, data, spans, nulls, false);
    }

    private BytesVector(int size, byte[] data, long[] spans, boolean @Nullable [] nulls, boolean isPacked) {
        super(size, nulls);
        this.isPacked = isPacked;
        this.data = data;
        this.spans = spans;
        this.dictionary = null;
        this.ids = NO_IDS;
    }

    /** A coded vector. */
    public BytesVector(int size, Dictionary dictionary, int[] ids, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.data = dictionary.data();
        this.spans = dictionary.spans();
        this.dictionary = dictionary;
        this.ids = ids;
        this.isPacked = false;
    }

    /** A flat vector without nulls, whose values follow one another with a few bytes between them at most. It is quicker to copy. */
    public static BytesVector packed(int size, byte[] data, long[] spans) {
        return new BytesVector(size, data, spans, null, true);
    }

    boolean isPacked() {
        return isPacked;
    }

    public static long span(int start, int length) {
        return ((long) start << 32) | length;
    }

    public static int startOf(long span) {
        return (int) (span >>> 32);
    }

    public static int lengthOf(long span) {
        return (int) span;
    }

    public byte[] data() {
        return data;
    }

    /** The spans by row if this vector is flat, or by id if it is coded. */
    public long[] spans() {
        return spans;
    }

    /** The dictionary, if this vector is coded. */
    public @Nullable Dictionary dictionary() {
        return dictionary;
    }

    /** Each row's dictionary id; empty if this vector is flat. */
    public int[] ids() {
        return ids;
    }

    public long spanAt(int row) {
        return spans[dictionary == null ? row : ids[row]];
    }

    public byte[] getBytes(int row) {
        long span = spanAt(row);
        return Arrays.copyOfRange(data, startOf(span), startOf(span) + lengthOf(span));
    }

    public String getString(int row) {
        long span = spanAt(row);
        return new String(data, startOf(span), lengthOf(span), UTF_8);
    }

    @Override
    public BytesVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        BytesVector old = reuse instanceof BytesVector bytes ? bytes : null;
        boolean[] nulls = takeNulls(positions, from, count, reuse);
        if (dictionary != null) {
            int[] spare = old == null ? null : old.ids;
            return new BytesVector(count, dictionary, takeInts(ids, positions, from, count, spare), nulls);
        }
        long[] spare = old == null || old.dictionary != null ? null : old.spans;
        return new BytesVector(count, data, takeLongs(spans, positions, from, count, spare), nulls);
    }
}
