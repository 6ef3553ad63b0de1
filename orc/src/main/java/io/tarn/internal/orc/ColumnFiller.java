package io.tarn.internal.orc;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Puts vectors into the column vectors that ORC's library encodes. Text and binary are referred to, not copied. */
record ColumnFiller(TimeCoding.OfFile times) {
    private static final int NANOS_PER_MILLI = 1_000_000;

    void fill(DataType type, Vector source, ColumnVector target) {
        int count = source.size();
        target.ensureSize(count, false);
        boolean[] nulls = source.nulls();
        if (nulls != null) {
            System.arraycopy(nulls, 0, target.isNull, 0, count);
        } else if (!target.noNulls) {
            Arrays.fill(target.isNull, false);
        }
        target.noNulls = nulls == null;
        if (type instanceof ScalarType scalar) {
            fillScalars(scalar, source, target);
        } else if (source instanceof RowVector row) {
            for (int i = 0; i < row.fields().size(); i++) {
                fill(type.children().get(i), row.field(i), ((StructColumnVector) target).fields[i]);
            }
        } else {
            fillItems(type.children().get(0), (ListVector) source, (MultiValuedColumnVector) target);
        }
    }

    /** Lets go of the arrays that a filled vector refers to. */
    static void release(ColumnVector filled, int count) {
        if (filled instanceof BytesColumnVector bytes) {
            Arrays.fill(bytes.vector, 0, count, null);
        } else if (filled instanceof StructColumnVector struct) {
            Arrays.stream(struct.fields).forEach(field -> release(field, count));
        } else if (filled instanceof ListColumnVector list) {
            release(list.child, list.childCount);
        } else if (filled instanceof MapColumnVector map) {
            release(map.keys, map.childCount);
            release(map.values, map.childCount);
        }
    }

    private void fillItems(DataType item, ListVector source, MultiValuedColumnVector target) {
        int[] offsets = source.offsets();
        for (int row = 0; row < source.size(); row++) {
            target.offsets[row] = offsets[row];
            target.lengths[row] = (long) offsets[row + 1] - offsets[row];
        }
        target.childCount = source.elements().size();
        if (target instanceof MapColumnVector map) {
            RowVector entries = (RowVector) source.elements();
            fill(item.children().get(0), entries.field(0), map.keys);
            fill(item.children().get(1), entries.field(1), map.values);
        } else {
            fill(item, source.elements(), ((ListColumnVector) target).child);
        }
    }

    private void fillScalars(ScalarType type, Vector source, ColumnVector target) {
        if (target instanceof LongColumnVector longs) {
            fillLongs(source, longs.vector);
        } else if (target instanceof DoubleColumnVector doubles) {
            for (int row = 0; row < source.size(); row++) {
                doubles.vector[row] = source instanceof IntVector floats
                        ? floats.getFloat(row)
                        : ((LongVector) source).getDouble(row);
            }
        } else if (target instanceof BytesColumnVector bytes) {
            fillBytes(type, (BytesVector) source, bytes);
        } else if (target instanceof TimestampColumnVector timestamps) {
            fillTimestamps(type, source, timestamps);
        } else {
            for (int row = 0; row < source.size(); row++) {
                if (!source.isNull(row)) {
                    BigInteger unscaled = ((WideVector) source).getBigInteger(row);
                    ((DecimalColumnVector) target).vector[row].set(HiveDecimal.create(unscaled, type.scale()));
                }
            }
        }
    }

    private static void fillLongs(Vector source, long[] target) {
        if (source instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, target, 0, source.size());
            return;
        }
        int[] values = ((IntVector) source).values();
        for (int row = 0; row < source.size(); row++) {
            target[row] = values[row];
        }
    }

    private static void fillBytes(ScalarType type, BytesVector source, BytesColumnVector target) {
        Arrays.fill(target.vector, 0, source.size(), source.data());
        for (int row = 0; row < source.size(); row++) {
            long span = source.spanAt(row);
            target.start[row] = BytesVector.startOf(span);
            target.length[row] = BytesVector.lengthOf(span);
            // The library would cut the value.
            if (target.length[row] > type.precision()
                    && type.kind().isText()
                    && !source.isNull(row)
                    && characterCount(source.data(), target.start[row], target.length[row]) > type.precision()) {
                throw TarnException.invalidData(
                        "A value is too long for " + type + ". Shorten it, or widen the column.");
            }
        }
    }

    private static int characterCount(byte[] text, int start, int length) {
        int count = 0;
        for (int i = start; i < start + length; i++) {
            count += (text[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    private void fillTimestamps(ScalarType type, Vector source, TimestampColumnVector target) {
        TimeCoding coding = type.kind() == TypeKind.TIMESTAMP ? times.local() : times.instant();
        int ticksPerMilli = type.tickDigits() == 3 ? 1 : 1000;
        for (int row = 0; row < source.size(); row++) {
            if (source.isNull(row)) {
                continue;
            }
            long millis;
            int nanos;
            if (source instanceof WideVector wide) {
                millis = wide.high()[row];
                nanos = (int) wide.low()[row];
            } else {
                long ticks = ((LongVector) source).get(row);
                millis = Math.floorDiv(ticks, ticksPerMilli);
                nanos = Math.floorMod(ticks, ticksPerMilli) * (NANOS_PER_MILLI / ticksPerMilli);
            }
            target.time[row] = coding.encode(millis);
            target.nanos[row] = Math.floorMod(target.time[row], 1000) * NANOS_PER_MILLI + nanos;
        }
    }
}
