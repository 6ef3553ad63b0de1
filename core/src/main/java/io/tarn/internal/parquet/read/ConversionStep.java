package io.tarn.internal.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.error.ErrorCode;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/** One pass of a {@link Conversion}. Null slots hold zero or no bytes, which every step accepts. */
final class ConversionStep {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int UUID_CHARACTERS = 36;

    enum Kind {
        /** The operand masks the result. */
        INT_TO_LONG(Layout.LONG),
        LONG_TO_INT(Layout.INT),
        /** The operand masks the high half. */
        LONG_TO_WIDE(Layout.WIDE),
        WIDE_TO_LONG(Layout.LONG),
        BYTES_TO_WIDE(Layout.WIDE),
        MULTIPLY(Layout.LONG),
        DIVIDE(Layout.LONG),
        CHECK_RANGE(Layout.LONG),
        /** The operand is the number of digits to add. Checks the range too. */
        RESCALE_WIDE(Layout.WIDE),
        INT96_TO_WIDE(Layout.WIDE),
        /** The operand, here and in the next, is the ticks in a millisecond. */
        TICKS_TO_WIDE(Layout.WIDE),
        WIDE_TO_TICKS(Layout.LONG),
        HALF_TO_FLOAT(Layout.INT),
        FLOAT_TO_DOUBLE(Layout.LONG),
        UUID_TO_TEXT(Layout.BYTES);

        final Layout result;

        Kind(Layout result) {
            this.result = result;
        }
    }

    private final Kind kind;
    private final long operand;
    private final ScalarType target;
    private int count;
    private int[] ints = Buffers.NO_INTS;
    private long[] longs = Buffers.NO_LONGS;
    private long[] highs = Buffers.NO_LONGS;
    private byte[] text = Buffers.NO_BYTES;

    ConversionStep(Kind kind, long operand, ScalarType target) {
        this.kind = kind;
        this.operand = operand;
        this.target = target;
    }

    Vector apply(Vector in) {
        count = in.size();
        ints = kind.result == Layout.INT ? Buffers.fit(ints, count) : ints;
        longs = kind.result != Layout.INT ? Buffers.fit(longs, count) : longs;
        highs = kind.result == Layout.WIDE ? Buffers.fit(highs, count) : highs;
        try {
            run(in);
        } catch (ArithmeticException e) {
            throw new ReadFailure(
                    ErrorCode.INVALID_DATA,
                    "a value is too large or too precise for " + target.withNullable(true)
                            + ". Round it, or use a wider type",
                    e);
        }
        return switch (kind.result) {
            case INT -> new IntVector(count, ints, in.nulls());
            case LONG -> new LongVector(count, longs, in.nulls());
            case WIDE -> new WideVector(count, highs, longs, in.nulls());
            default -> new BytesVector(count, text, longs, in.nulls());
        };
    }

    private void run(Vector in) {
        switch (kind) {
            case INT_TO_LONG -> intToLong(((IntVector) in).values());
            case LONG_TO_INT -> longToInt(((LongVector) in).values());
            case LONG_TO_WIDE -> longToWide(((LongVector) in).values());
            case WIDE_TO_LONG -> wideToLong((WideVector) in);
            case BYTES_TO_WIDE -> bytesToWide((BytesVector) in);
            case MULTIPLY -> multiply(((LongVector) in).values());
            case DIVIDE -> divide(((LongVector) in).values());
            case CHECK_RANGE -> checkRange(((LongVector) in).values());
            case RESCALE_WIDE -> rescaleWide((WideVector) in);
            case INT96_TO_WIDE -> int96ToWide((BytesVector) in);
            case TICKS_TO_WIDE -> ticksToWide(((LongVector) in).values());
            case WIDE_TO_TICKS -> wideToTicks((WideVector) in);
            case HALF_TO_FLOAT -> halfToFloat((BytesVector) in);
            case FLOAT_TO_DOUBLE -> floatToDouble((IntVector) in);
            case UUID_TO_TEXT -> uuidToText((BytesVector) in);
        }
    }

    private void intToLong(int[] in) {
        for (int i = 0; i < count; i++) {
            longs[i] = in[i] & operand;
        }
    }

    private void longToInt(long[] in) {
        for (int i = 0; i < count; i++) {
            ints[i] = (int) in[i];
        }
    }

    private void longToWide(long[] in) {
        for (int i = 0; i < count; i++) {
            highs[i] = (in[i] >> 63) & operand;
            longs[i] = in[i];
        }
    }

    private void wideToLong(WideVector in) {
        for (int i = 0; i < count; i++) {
            longs[i] = in.low()[i];
            require(in.high()[i] == longs[i] >> 63);
        }
    }

    /** From big-endian two's complement of any length. */
    private void bytesToWide(BytesVector in) {
        byte[] data = in.data();
        for (int i = 0; i < count; i++) {
            long span = in.isNull(i) ? 0 : in.spanAt(i);
            int start = BytesVector.startOf(span);
            int length = BytesVector.lengthOf(span);
            for (; length > 2 * Long.BYTES; start++, length--) {
                require(data[start] == data[start + 1] >> 7);
            }
            long first = length == 0 ? 0 : Long.reverseBytes(Bits.word(data, start)) >> (-8 * length);
            boolean isShort = length <= Long.BYTES;
            highs[i] = isShort ? first >> 63 : first;
            longs[i] = isShort ? first : Long.reverseBytes(Bits.word(data, start + length - Long.BYTES));
        }
    }

    private void multiply(long[] in) {
        for (int i = 0; i < count; i++) {
            longs[i] = Math.multiplyExact(in[i], operand);
        }
    }

    private void divide(long[] in) {
        for (int i = 0; i < count; i++) {
            longs[i] = divideExactly(in[i], operand);
        }
    }

    private void checkRange(long[] in) {
        long min = Units.min(target).longValueExact();
        long max = Units.max(target).longValueExact();
        for (int i = 0; i < count; i++) {
            longs[i] = in[i];
            require(in[i] >= min && in[i] <= max);
        }
    }

    private void rescaleWide(WideVector in) {
        BigInteger factor = BigInteger.TEN.pow((int) operand);
        BigInteger max = Units.max(target);
        for (int i = 0; i < count; i++) {
            BigInteger value = in.getBigInteger(i).multiply(factor);
            require(value.abs().compareTo(max) <= 0);
            highs[i] = value.shiftRight(Long.SIZE).longValue();
            longs[i] = value.longValue();
        }
    }

    /** From nanoseconds of the day, which some writers make negative, and a Julian day. */
    private void int96ToWide(BytesVector in) {
        for (int i = 0; i < count; i++) {
            int start = BytesVector.startOf(in.spanAt(i));
            long nanos = in.isNull(i) ? 0 : Bits.word(in.data(), start);
            long day = in.isNull(i) ? JULIAN_DAY_OF_EPOCH : (int) Bits.word(in.data(), start + Long.BYTES);
            long millis = (day - JULIAN_DAY_OF_EPOCH) * MILLIS_PER_DAY;
            if (day < 0 && millis < Long.MIN_VALUE / 1000 + MILLIS_PER_DAY) {
                // Spark counts microseconds from Julian day 0, which wraps in the far future. Wrapping again undoes it.
                long micros = millis * 1000 + Math.floorDiv(nanos, 1000);
                millis = micros / 1000;
                nanos = micros % 1000 * 1000 + Math.floorMod(nanos, 1000);
            }
            highs[i] = millis + Math.floorDiv(nanos, NANOS_PER_MILLI);
            longs[i] = Math.floorMod(nanos, NANOS_PER_MILLI);
        }
    }

    private void ticksToWide(long[] in) {
        long nanosPerTick = NANOS_PER_MILLI / operand;
        for (int i = 0; i < count; i++) {
            highs[i] = Math.floorDiv(in[i], operand);
            longs[i] = (in[i] - highs[i] * operand) * nanosPerTick;
        }
    }

    private void wideToTicks(WideVector in) {
        long nanosPerTick = NANOS_PER_MILLI / operand;
        for (int i = 0; i < count; i++) {
            longs[i] =
                    Math.addExact(Math.multiplyExact(in.high()[i], operand), divideExactly(in.low()[i], nanosPerTick));
        }
    }

    private void halfToFloat(BytesVector in) {
        for (int i = 0; i < count; i++) {
            int half = in.isNull(i) ? 0 : (int) Bits.word(in.data(), BytesVector.startOf(in.spanAt(i)));
            int magnitude = (half & 0x7FFF) << 13;
            boolean isFinite = (half & 0x7C00) != 0x7C00;
            // The product corrects the exponent's bias, and normalises a subnormal number.
            int bits = isFinite
                    ? Float.floatToRawIntBits(Float.intBitsToFloat(magnitude) * 0x1p112f)
                    : magnitude | 0x7F80_0000;
            ints[i] = (half & 0x8000) << 16 | bits;
        }
    }

    private void floatToDouble(IntVector in) {
        for (int i = 0; i < count; i++) {
            longs[i] = Double.doubleToRawLongBits(in.getFloat(i));
        }
    }

    private void uuidToText(BytesVector in) {
        text = Buffers.fit(text, (long) count * UUID_CHARACTERS);
        for (int i = 0; i < count; i++) {
            longs[i] = BytesVector.span(i * UUID_CHARACTERS, in.isNull(i) ? 0 : UUID_CHARACTERS);
            if (!in.isNull(i)) {
                ByteBuffer bytes = ByteBuffer.wrap(in.getBytes(i));
                String spelling = new UUID(bytes.getLong(), bytes.getLong()).toString();
                System.arraycopy(spelling.getBytes(UTF_8), 0, text, i * UUID_CHARACTERS, UUID_CHARACTERS);
            }
        }
    }

    private static long divideExactly(long value, long divisor) {
        require(value % divisor == 0);
        return value / divisor;
    }

    private static void require(boolean isExact) {
        if (!isExact) {
            throw new ArithmeticException("The value would change");
        }
    }
}
