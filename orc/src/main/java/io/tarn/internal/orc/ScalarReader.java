package io.tarn.internal.orc;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideVector;
import io.tarn.error.TarnException;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Converts a scalar column. A value that the wanted type would change is refused. */
final class ScalarReader extends ColumnReader {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final String column;
    private final ScalarType wanted;
    private final int storedScale;
    private final TimeCoding times;
    private int[] ints = {};
    private long[] longs = {};
    private long[] lows = {};

    private ScalarReader(String column, ScalarType wanted, int storedScale, TimeCoding times) {
        this.column = column;
        this.wanted = wanted;
        this.storedScale = storedScale;
        this.times = times;
    }

    static ScalarReader of(String column, TypeDescription stored, ScalarType wanted, TimeCoding times) {
        TypeKind from = OrcTypes.fromOrc(column, stored).kind();
        TypeKind to = wanted.kind();
        boolean readable = from == to
                || (from.isInteger() && to.isInteger())
                || (from == TypeKind.INT && to == TypeKind.TIME)
                || (from == TypeKind.FLOAT && to == TypeKind.DOUBLE)
                || (from.isTimestamp() && to.isTimestamp())
                || ((from.isText() || from.isBinary()) && wanted.layout() == Layout.BYTES);
        if (!readable) {
            throw mismatch(column, stored, wanted);
        }
        return new ScalarReader(column, wanted, stored.getScale(), times);
    }

    @Override
    Vector convert(ColumnVector source, int count, boolean @Nullable [] nulls) {
        int step = source.isRepeating ? 0 : 1;
        if (wanted.layout() == Layout.INT) {
            ints = ints.length >= count ? ints : new int[count];
        } else {
            longs = longs.length >= count ? longs : new long[count];
        }
        if (source instanceof BytesColumnVector bytes) {
            return fromBytes(bytes, step, count, nulls);
        }
        if (source instanceof DoubleColumnVector doubles) {
            return fromDoubles(doubles.vector, step, count, nulls);
        }
        if (source instanceof TimestampColumnVector timestamps) {
            return fromTimestamps(timestamps, step, count, nulls);
        }
        if (wanted.kind() == TypeKind.DECIMAL
                && !(source instanceof Decimal64ColumnVector narrow
                        && storedScale == wanted.scale()
                        && narrow.precision <= wanted.precision()
                        && wanted.layout() == Layout.LONG)) {
            return fromDecimals(source, step, count, nulls);
        }
        return fromLongs(((LongColumnVector) source).vector, step, count, nulls);
    }

    private Vector fromLongs(long[] values, int step, int count, boolean @Nullable [] nulls) {
        if (wanted.layout() == Layout.LONG) {
            if (step == 0 && count > 0) {
                Arrays.fill(longs, 0, count, values[0]);
            }
            return new LongVector(count, step == 0 ? longs : values, nulls);
        }
        long min = Units.min(wanted).longValue();
        long max = Units.max(wanted).longValue();
        for (int row = 0; row < count; row++) {
            long value = values[row * step];
            if ((value < min || value > max) && !(nulls != null && nulls[row])) {
                throw doesNotFit(value);
            }
            ints[row] = (int) value;
        }
        return new IntVector(count, ints, nulls);
    }

    private Vector fromDoubles(double[] values, int step, int count, boolean @Nullable [] nulls) {
        if (wanted.kind() == TypeKind.FLOAT) {
            for (int row = 0; row < count; row++) {
                ints[row] = Float.floatToRawIntBits((float) values[row * step]);
            }
            return new IntVector(count, ints, nulls);
        }
        for (int row = 0; row < count; row++) {
            longs[row] = Double.doubleToRawLongBits(values[row * step]);
        }
        return new LongVector(count, longs, nulls);
    }

    /** The library decodes a batch's values, or a stripe's dictionary, into one array, which is kept as it is. */
    private Vector fromBytes(BytesColumnVector source, int step, int count, boolean @Nullable [] nulls) {
        byte[] data = {};
        for (int row = 0; row < count; row++) {
            int at = row * step;
            longs[row] = 0;
            if (!(nulls != null && nulls[row]) && source.length[at] != 0) {
                if (data != source.vector[at] && data.length > 0) {
                    throw new IllegalStateException("ORC's library spread a batch's values over several arrays");
                }
                data = source.vector[at];
                Objects.checkFromIndexSize(source.start[at], source.length[at], data.length);
                longs[row] = BytesVector.span(source.start[at], source.length[at]);
            }
        }
        return new BytesVector(count, data, longs, nulls);
    }

    private Vector fromTimestamps(TimestampColumnVector source, int step, int count, boolean @Nullable [] nulls) {
        boolean wide = wanted.layout() == Layout.WIDE;
        lows = !wide || lows.length >= count ? lows : new long[count];
        int ticksPerMilli = wanted.tickDigits() == 3 ? 1 : 1000;
        int nanosPerTick = NANOS_PER_MILLI / ticksPerMilli;
        for (int row = 0; row < count; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            // Some writers store a negative fraction before 1970.
            int fraction = source.nanos[row * step] % NANOS_PER_MILLI;
            long millis = times.decode(source.time[row * step] + (fraction >> 31));
            int nanos = Math.floorMod(fraction, NANOS_PER_MILLI);
            if (wide) {
                longs[row] = millis;
                lows[row] = nanos;
            } else if (nanos % nanosPerTick == 0) {
                longs[row] = Math.addExact(Math.multiplyExact(millis, ticksPerMilli), nanos / nanosPerTick);
            } else {
                throw doesNotFit(Instant.ofEpochMilli(millis).plusNanos(nanos));
            }
        }
        return wide ? new WideVector(count, longs, lows, nulls) : new LongVector(count, longs, nulls);
    }

    private Vector fromDecimals(ColumnVector source, int step, int count, boolean @Nullable [] nulls) {
        VectorBuilder values = VectorBuilder.of(wanted);
        values.reserve(count);
        for (int row = 0; row < count; row++) {
            if (nulls != null && nulls[row]) {
                values.addNull();
                continue;
            }
            BigDecimal value = source instanceof DecimalColumnVector wide
                    ? wide.vector[row * step].getHiveDecimal().bigDecimalValue()
                    : BigDecimal.valueOf(((LongColumnVector) source).vector[row * step], storedScale);
            BigDecimal scaled = value.setScale(wanted.scale(), RoundingMode.DOWN);
            if (scaled.precision() > wanted.precision() || scaled.compareTo(value) != 0) {
                throw doesNotFit(value);
            }
            Units.add(values, wanted, scaled.unscaledValue());
        }
        return values.build();
    }

    private TarnException doesNotFit(Object value) {
        return TarnException.invalidData("Column " + column + " holds " + value + ", which does not fit "
                + wanted.withNullable(true) + ". Read it as its own type.");
    }
}
