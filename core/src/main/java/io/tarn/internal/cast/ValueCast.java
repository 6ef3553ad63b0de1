package io.tarn.internal.cast;

import io.tarn.data.IntBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.LongBuilder;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.textform.PowersOfTen;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.internal.textform.TextParser;
import io.tarn.internal.textform.UnitRange;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.util.function.IntFunction;

/**
 * Converts one value after another: by arithmetic where that is plainly exact, and otherwise by parsing the value's text
 * as the target type.
 */
final class ValueCast implements Cast {
    private static final long LAST_DENSE_DOUBLE = 1L << 53;

    private final DataType to;
    private final TextFormatter formatter;
    private final TextParser parser;
    private final Shortcut shortcut;
    private final VectorBuilder converted;
    private final TextBuffer text = new TextBuffer();

    /** Adds the converted value and returns true, or leaves it to the way through text. */
    private interface Shortcut {
        boolean add(Vector values, int row, VectorBuilder converted);
    }

    ValueCast(DataType from, DataType to) {
        this.to = to;
        this.formatter = new TextFormatter(from);
        this.parser = TextParser.of(to);
        this.shortcut = shortcut(from, to);
        this.converted = VectorBuilder.of(to);
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        converted.clear();
        converted.reserve(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                converted.addNull();
            } else if (!shortcut.add(values, row, converted)) {
                text.truncate(0);
                formatter.append(values, row, text);
                if (!parser.add(text.bytes(), 0, text.size(), converted)) {
                    throw TextForm.refusal(placeOfRow.apply(row), to, text.bytes(), 0, text.size());
                }
            }
        }
        return converted.build();
    }

    private static Shortcut shortcut(DataType from, DataType to) {
        if (from instanceof ScalarType source && to instanceof ScalarType target && from.layout() != Layout.WIDE) {
            if (CastRules.isExactNumber(from) && CastRules.isExactNumber(to)) {
                return shifting(target, target.scale() - source.scale());
            }
            if (from.kind().isTimestamp() && to.kind().isTimestamp() && target.precision() == target.tickDigits()) {
                return shifting(target, target.tickDigits() - source.tickDigits());
            }
            if (from.kind().isFloatingPoint() && CastRules.isExactNumber(to)) {
                return wholeFloatingPoint(target);
            }
            if (from.kind().isFloatingPoint() && to.kind().isFloatingPoint()) {
                return ValueCast::addResized;
            }
            if (from.kind().isInteger() && to.kind() == TypeKind.DOUBLE) {
                return ValueCast::addAsDouble;
            }
        }
        return (values, row, converted) -> false;
    }

    private static Shortcut shifting(ScalarType target, int digits) {
        UnitRange range = new UnitRange(target);
        return (values, row, converted) -> {
            long count = PowersOfTen.shift(longAt(values, row), digits);
            return count != PowersOfTen.INEXACT && range.add(count, converted);
        };
    }

    /** The shortest text of a large whole number ends in zeros where the number does not. */
    private static Shortcut wholeFloatingPoint(ScalarType target) {
        UnitRange range = new UnitRange(target);
        return (values, row, converted) -> {
            double value = doubleAt(values, row);
            return Double.isFinite(value)
                    && value == Math.rint(value)
                    && range.add(new BigDecimal(value).scaleByPowerOfTen(target.scale()), converted);
        };
    }

    private static boolean addResized(Vector values, int row, VectorBuilder converted) {
        double value = doubleAt(values, row);
        if (converted instanceof LongBuilder doubles) {
            doubles.add(Double.doubleToLongBits(value));
            return true;
        }
        boolean exact = (double) (float) value == value;
        if (exact) {
            ((IntBuilder) converted).add(Float.floatToIntBits((float) value));
        }
        return exact;
    }

    private static boolean addAsDouble(Vector values, int row, VectorBuilder converted) {
        long value = longAt(values, row);
        boolean exact = value >= -LAST_DENSE_DOUBLE && value <= LAST_DENSE_DOUBLE;
        if (exact) {
            ((LongBuilder) converted).add(Double.doubleToLongBits((double) value));
        }
        return exact;
    }

    private static long longAt(Vector values, int row) {
        return values instanceof IntVector ints ? ints.get(row) : ((LongVector) values).get(row);
    }

    private static double doubleAt(Vector values, int row) {
        return values instanceof IntVector floats ? floats.getFloat(row) : ((LongVector) values).getDouble(row);
    }
}
