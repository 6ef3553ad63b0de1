package io.tarn.internal.parquet.write;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideVector;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest of some values in {@link ValueOrder}, so a NaN among them is the greatest.
 *
 * @param values the two as rows {@link #LEAST} and {@link #GREATEST}, in memory of their own
 */
record Bounds(ScalarType type, Vector values) {
    static final int LEAST = 0;
    static final int GREATEST = 1;

    private static final int MAX_STORED_BYTES = 64;

    static Bounds ofNumbers(ScalarType type, long least, long greatest) {
        return new Bounds(
                type,
                type.layout() == Layout.INT
                        ? new IntVector(2, new int[] {(int) least, (int) greatest}, null)
                        : new LongVector(2, new long[] {least, greatest}, null));
    }

    static Bounds ofBytes(ScalarType type, byte[] least, byte[] greatest) {
        byte[] data = Arrays.copyOf(least, least.length + greatest.length);
        System.arraycopy(greatest, 0, data, least.length, greatest.length);
        long[] spans = {BytesVector.span(0, least.length), BytesVector.span(least.length, greatest.length)};
        return new Bounds(type, new BytesVector(2, data, spans, null));
    }

    static @Nullable Bounds union(@Nullable Bounds a, @Nullable Bounds b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        Bounds lower = a.compare(LEAST, b) <= 0 ? a : b;
        Bounds upper = a.compare(GREATEST, b) >= 0 ? a : b;
        if (lower.values instanceof BytesVector bytes) {
            return ofBytes(a.type, bytes.getBytes(LEAST), ((BytesVector) upper.values).getBytes(GREATEST));
        }
        VectorBuilder both = VectorBuilder.of(a.type);
        both.append(lower.values, LEAST, 1);
        both.append(upper.values, GREATEST, 1);
        return new Bounds(a.type, both.build());
    }

    /** Compares one end with the same end of other bounds. */
    int compare(int end, Bounds other) {
        return ValueOrder.compare(type.kind(), values, end, other.values, end);
    }

    boolean hasNaN() {
        return type.kind().isFloatingPoint() && Double.isNaN(floatingPoint(GREATEST));
    }

    /** Whether {@link #shortened()} keeps this end as it is. */
    boolean isShort(int end) {
        return !(values instanceof BytesVector bytes) || BytesVector.lengthOf(bytes.spanAt(end)) <= MAX_STORED_BYTES;
    }

    /** Bounds that enclose these, with long text and binary cut. */
    Bounds shortened() {
        if (isShort(LEAST) && isShort(GREATEST)) {
            return this;
        }
        byte[] least = ((BytesVector) values).getBytes(LEAST);
        byte[] greatest = ((BytesVector) values).getBytes(GREATEST);
        return ofBytes(type, isShort(LEAST) ? least : cutDown(least), isShort(GREATEST) ? greatest : cutUp(greatest));
    }

    private byte[] cutDown(byte[] value) {
        int length = MAX_STORED_BYTES;
        while (length > 0 && splitsCharacter(value, length)) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /** Raises the last byte of a prefix. Text stays valid UTF-8, because no carry is ever needed. */
    private byte[] cutUp(byte[] value) {
        for (int length = MAX_STORED_BYTES; length > 0; length--) {
            int last = value[length - 1] & 0xFF;
            boolean raisable = last != 0xFF && !(type.kind().isText() && (last == 0x7F || last == 0xBF));
            if (raisable && !splitsCharacter(value, length)) {
                byte[] prefix = Arrays.copyOf(value, length);
                prefix[length - 1]++;
                return prefix;
            }
        }
        return value;
    }

    private boolean splitsCharacter(byte[] value, int length) {
        return type.kind().isText() && (value[length] & 0xC0) == 0x80;
    }

    /** One end as Parquet's statistics store it. They want a zero bound to cover both zeros. */
    byte[] toParquet(int end, int width) {
        if (values instanceof BytesVector bytes) {
            return bytes.getBytes(end);
        }
        byte[] stored = new byte[width];
        if (values instanceof WideVector wide) {
            WideEncoder.putDecimal(wide.high()[end], wide.low()[end], width, stored, 0);
            return stored;
        }
        long bits = values instanceof IntVector ints ? ints.get(end) : ((LongVector) values).get(end);
        if (type.kind().isFloatingPoint() && floatingPoint(end) == 0) {
            bits = end == LEAST ? 1L << (8 * width - 1) : 0;
        }
        for (int i = 0; i < width; i++) {
            stored[i] = (byte) (bits >>> (8 * i));
        }
        return stored;
    }

    private double floatingPoint(int end) {
        return values instanceof IntVector ints ? ints.getFloat(end) : ((LongVector) values).getDouble(end);
    }
}
