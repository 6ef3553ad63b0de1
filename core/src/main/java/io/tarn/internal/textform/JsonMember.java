package io.tarn.internal.textform;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A name in objects: how it was last spelled, and which name came next. */
final class JsonMember {
    /** {@link #isAt} may read so many bytes, whatever the length. */
    static final int COMPARED_BYTES = 3 * Long.BYTES;

    /** The index of its field, or -1. */
    final int field;

    /** Its column, if that holds scalars. */
    final @Nullable JsonCells cells;

    @Nullable
    JsonMember successor;

    private byte[] spelling = {};
    private int length;
    private long first;
    private long second;
    private long third;
    private long firstMask;
    private long secondMask;
    private long thirdMask;

    JsonMember(int field, @Nullable JsonCells cells) {
        this.field = field;
        this.cells = cells;
    }

    /** Takes all that stands between the brace or comma and the value. */
    void spell(byte[] text, int start, int end) {
        if (!Arrays.equals(text, start, end, spelling, 0, length)) {
            spelling = Arrays.copyOfRange(text, start, end);
            length = spelling.length;
            first = ByteSearch.wordAt(spelling, 0);
            second = ByteSearch.wordAt(spelling, Long.BYTES);
            third = ByteSearch.wordAt(spelling, 2 * Long.BYTES);
            firstMask = mask(length);
            secondMask = mask(length - Long.BYTES);
            thirdMask = mask(length - 2 * Long.BYTES);
        }
    }

    private static long mask(int bytes) {
        return bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(0, bytes))) - 1;
    }

    int length() {
        return length;
    }

    boolean isAt(byte[] text, int position) {
        long difference = ((ByteSearch.wholeWordAt(text, position) ^ first) & firstMask)
                | ((ByteSearch.wholeWordAt(text, position + Long.BYTES) ^ second) & secondMask)
                | ((ByteSearch.wholeWordAt(text, position + 2 * Long.BYTES) ^ third) & thirdMask);
        return difference == 0
                && (length <= COMPARED_BYTES || ByteSearch.startsWith(text, position, text.length, spelling));
    }
}
