package io.tarn.internal.mosaic;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.DataType;
import io.tarn.types.TypeKind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How one value is spelled, in pages, dictionaries and statistics alike. */
enum ValueCoding {
    BOOLEAN(1),
    BYTE(1),
    SHORT(2),
    INT(4),
    TIME(4),
    LONG(8),
    /** Epoch millis, and nanos within the milli. */
    NANOS(12),
    /** Two's complement in as few bytes as it takes, behind their number. */
    WIDE_DECIMAL(0),
    BYTES(0);

    private static final int MILLIS_PER_DAY = 86_400_000;
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** 0 where each value states its length. */
    private final int width;

    ValueCoding(int width) {
        this.width = width;
    }

    /** For an array or map, the coding of its lengths. */
    static ValueCoding of(DataType type) {
        return switch (type.layout()) {
            case INT ->
                switch (type.kind()) {
                    case BOOLEAN -> BOOLEAN;
                    case TINYINT -> BYTE;
                    case SMALLINT -> SHORT;
                    case TIME -> TIME;
                    default -> INT;
                };
            case LONG -> LONG;
            case WIDE -> type.kind() == TypeKind.DECIMAL ? WIDE_DECIMAL : NANOS;
            case BYTES -> BYTES;
            case LIST, ROW -> INT;
        };
    }

    /** The next values, without decoding them. */
    Input slice(Input in, int count) {
        int start = in.position();
        skip(in, count);
        return in.since(start);
    }

    void skip(Input in, int count) {
        in.skip((long) width * count);
        for (int i = 0; width == 0 && i < count; i++) {
            in.skip(in.readVarint());
        }
    }

    /** At least as many bytes as the first {@code count} values take. */
    long weigh(Vector values, int count) {
        long bytes = (long) count * (this == WIDE_DECIMAL ? 17 : this == BYTES ? 2 : width);
        for (int row = 0; this == BYTES && row < count; row++) {
            int length = values.isNull(row) ? 0 : BytesVector.lengthOf(((BytesVector) values).spanAt(row));
            bytes += length + (length >> 14);
        }
        return bytes;
    }

    /** Writes those of the first {@code count} values that are not null. */
    void write(Vector values, int count, Output out) {
        ByteBuffer fixed = out.reserve((long) width * count);
        for (int row = 0; row < count; row++) {
            if (values.isNull(row)) {
                continue;
            }
            switch (this) {
                case BOOLEAN, BYTE -> fixed.put((byte) ((IntVector) values).get(row));
                case SHORT -> fixed.putShort((short) ((IntVector) values).get(row));
                case INT, TIME -> fixed.putInt(((IntVector) values).get(row));
                case LONG -> fixed.putLong(((LongVector) values).values()[row]);
                case NANOS ->
                    fixed.putLong(((WideVector) values).high()[row]).putInt((int) ((WideVector) values).low()[row]);
                case WIDE_DECIMAL ->
                    writeDecimal(((WideVector) values).high()[row], ((WideVector) values).low()[row], out);
                case BYTES -> {
                    long span = ((BytesVector) values).spanAt(row);
                    out.putSized(((BytesVector) values).data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
                }
            }
        }
    }

    private static void writeDecimal(long high, long low, Output out) {
        long sign = high >> 63;
        int signBits = high == sign
                ? Long.SIZE + Long.numberOfLeadingZeros(low ^ sign)
                : Long.numberOfLeadingZeros(high ^ sign);
        int length = (2 * Long.SIZE - signBits) / Byte.SIZE + 1;
        ByteBuffer bytes = out.reserve(length + 1L).put((byte) length);
        for (int i = length - 1; i >= 0; i--) {
            bytes.put((byte) ((i < Long.BYTES ? low : high) >> (Byte.SIZE * (i % Long.BYTES))));
        }
    }

    /**
     * Reads a value for each row that is not null. Text and binary stay views of the input.
     *
     * @param reuse an earlier result, whose arrays may be overwritten
     */
    Vector read(Input in, int count, boolean @Nullable [] nulls, @Nullable Vector reuse) {
        return switch (this) {
            case BOOLEAN, BYTE, SHORT, INT, TIME ->
                readInts(
                        in,
                        count,
                        nulls,
                        reuse instanceof IntVector old && old.values().length >= count ? old.values() : new int[count]);
            case LONG -> readLongs(in, count, nulls, fit(reuse instanceof LongVector old ? old.values() : null, count));
            case BYTES ->
                readSpans(in, count, nulls, fit(reuse instanceof BytesVector old ? old.spans() : null, count));
            case NANOS, WIDE_DECIMAL -> {
                WideVector old = (WideVector) reuse;
                yield readWide(
                        in,
                        new WideVector(
                                count,
                                fit(old == null ? null : old.high(), count),
                                fit(old == null ? null : old.low(), count),
                                nulls));
            }
        };
    }

    private static long[] fit(long @Nullable [] spare, int count) {
        return spare != null && spare.length >= count ? spare : new long[count];
    }

    private IntVector readInts(Input in, int count, boolean @Nullable [] nulls, int[] values) {
        ByteBuffer bytes = in.bytes();
        if (this == INT && nulls == null) {
            bytes.slice(in.skip((long) count * width), count * width)
                    .asIntBuffer()
                    .get(values, 0, count);
            return new IntVector(count, values, null);
        }
        for (int row = 0; row < count; row++) {
            int value = nulls != null && nulls[row]
                    ? 0
                    : width == 1 ? bytes.get(in.skip(1)) : width == 2 ? bytes.getShort(in.skip(2)) : in.readInt();
            values[row] = this == BOOLEAN ? below(2, value) : this == TIME ? below(MILLIS_PER_DAY, value) : value;
        }
        return new IntVector(count, values, nulls);
    }

    private LongVector readLongs(Input in, int count, boolean @Nullable [] nulls, long[] values) {
        if (nulls == null) {
            in.bytes()
                    .slice(in.skip((long) count * width), count * width)
                    .asLongBuffer()
                    .get(values, 0, count);
        } else {
            for (int row = 0; row < count; row++) {
                values[row] = nulls[row] ? 0 : in.readLong();
            }
        }
        return new LongVector(count, values, nulls);
    }

    private static BytesVector readSpans(Input in, int count, boolean @Nullable [] nulls, long[] spans) {
        for (int row = 0; row < count; row++) {
            long length = nulls != null && nulls[row] ? 0 : in.readVarint();
            spans[row] = BytesVector.span(in.skip(length), (int) length);
        }
        return new BytesVector(count, in.bytes().array(), spans, nulls);
    }

    private WideVector readWide(Input in, WideVector values) {
        for (int row = 0; row < values.size(); row++) {
            long high = 0;
            long low = 0;
            if (!values.isNull(row) && this == NANOS) {
                high = in.readLong();
                low = below(NANOS_PER_MILLI, in.readInt());
            } else if (!values.isNull(row)) {
                int length = 1 + below(2 * Long.BYTES, in.readCount() - 1);
                low = (byte) in.readByte();
                high = low >> 63;
                for (int i = 1; i < length; i++) {
                    high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
                    low = (low << Byte.SIZE) | in.readByte();
                }
            }
            values.high()[row] = high;
            values.low()[row] = low;
        }
        return values;
    }

    private static int below(int limit, int value) {
        if (value < 0 || value >= limit) {
            throw ReadFailure.corrupt("a value is outside the range of its type");
        }
        return value;
    }
}
