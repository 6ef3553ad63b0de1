package io.tarn.internal.filter;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.types.Field;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The matching values of one column, as ascending boundaries in {@link ValueOrder}. Membership flips at each boundary,
 * and a boundary belongs to the stretch that it starts. So {@code x < 5} starts inside and has the boundary 5, and
 * {@code x = 5} starts outside and has 5 and 6.
 *
 * @param points the members, if the predicate listed them
 */
record ValueSet(
        Field column,
        boolean startsInside,
        Vector boundaries,
        boolean matchesNull,
        @Nullable Vector points) implements Filter {
    @Override
    public List<Filter> conjuncts() {
        return List.of(this);
    }

    @Override
    public List<Field> columns() {
        return List.of(column);
    }

    @Override
    public Optional<Vector> listedValues(String name) {
        return column.name().equals(name) ? Optional.ofNullable(points) : Optional.empty();
    }

    @Override
    public void test(Function<Field, Vector> columns, int rowCount, boolean[] matches) {
        Vector values = columns.apply(column);
        if (boundaries.size() == 0) {
            Arrays.fill(matches, 0, rowCount, startsInside);
        } else if (values instanceof BytesVector bytes
                && bytes.dictionary() != null
                && bytes.dictionary().size() < rowCount) {
            testCoded(bytes, bytes.dictionary(), rowCount, matches);
        } else {
            testEach(values, rowCount, matches);
        }
        boolean[] nulls = values.nulls();
        if (nulls != null) {
            for (int row = 0; row < rowCount; row++) {
                matches[row] = nulls[row] ? matchesNull : matches[row];
            }
        }
    }

    private void testCoded(BytesVector values, Dictionary dictionary, int rowCount, boolean[] matches) {
        int entries = Math.max(1, dictionary.size());
        boolean[] byId = new boolean[entries];
        testEach(new BytesVector(entries, dictionary.data(), dictionary.spans(), null), entries, byId);
        int[] ids = values.ids();
        for (int row = 0; row < rowCount; row++) {
            matches[row] = byId[ids[row]];
        }
    }

    private void testEach(Vector values, int rowCount, boolean[] matches) {
        boolean oneStretch = boundaries.size() <= 2;
        if (oneStretch && values instanceof IntVector ints) {
            testInts(ints.values(), rowCount, matches);
        } else if (oneStretch && values instanceof LongVector longs) {
            testLongs(longs.values(), rowCount, matches);
        } else if (values instanceof BytesVector bytes && points instanceof BytesVector point && point.size() == 1) {
            testEquality(bytes, point.getBytes(0), rowCount, matches);
        } else {
            for (int row = 0; row < rowCount; row++) {
                matches[row] = isInside(stretchOf(values, row));
            }
        }
    }

    private void testInts(int[] values, int rowCount, boolean[] matches) {
        boolean isFloat = column.type().kind() == TypeKind.FLOAT;
        int[] ends = ((IntVector) boundaries).values();
        long first = rank(ends[0], isFloat);
        long last = boundaries.size() == 1 ? Long.MAX_VALUE : rank(ends[1], isFloat) - 1;
        int flip = startsInside ? 0 : 1;
        for (int row = 0; row < rowCount; row++) {
            matches[row] = (outside(rank(values[row], isFloat), first, last) ^ flip) != 0;
        }
    }

    private void testLongs(long[] values, int rowCount, boolean[] matches) {
        boolean isDouble = column.type().kind() == TypeKind.DOUBLE;
        long[] ends = ((LongVector) boundaries).values();
        long first = rank(ends[0], isDouble);
        long last = boundaries.size() == 1 ? Long.MAX_VALUE : rank(ends[1], isDouble) - 1;
        int flip = startsInside ? 0 : 1;
        for (int row = 0; row < rowCount; row++) {
            matches[row] = (outside(rank(values[row], isDouble), first, last) ^ flip) != 0;
        }
    }

    /** A number whose signed order is the value's {@link ValueOrder}. */
    private static long rank(long value, boolean isDouble) {
        if (!isDouble) {
            return value;
        }
        long bits = Double.doubleToLongBits(Double.longBitsToDouble(value));
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long rank(int value, boolean isFloat) {
        return isFloat ? rank(Double.doubleToRawLongBits(Float.intBitsToFloat(value)), true) : value;
    }

    /**
     * 1 for a value outside the stretch, else 0: the borrow of an unsigned subtraction. A comparison compiles to a branch,
     * which took 4 ns a row in place of 0.7 where about half of the rows matched.
     */
    private static int outside(long value, long first, long last) {
        long offset = value - first;
        long width = last - first;
        return (int) (((~width & offset) | ((~width | offset) & (width - offset))) >>> 63);
    }

    private static void testEquality(BytesVector values, byte[] wanted, int rowCount, boolean[] matches) {
        for (int row = 0; row < rowCount; row++) {
            long span = values.spanAt(row);
            int start = BytesVector.startOf(span);
            matches[row] = BytesVector.lengthOf(span) == wanted.length
                    && Arrays.equals(values.data(), start, start + wanted.length, wanted, 0, wanted.length);
        }
    }

    @Override
    public boolean[] mayMatch(Zones zones) {
        boolean[] matches = new boolean[zones.count()];
        Zones.Column stats = zones.column(column);
        for (int zone = 0; zone < matches.length; zone++) {
            matches[zone] = stats == null
                    || (matchesNull && stats.mayHoldNulls()[zone])
                    || (stats.mayHoldValues()[zone] && mayOverlap(stats, zone));
        }
        return matches;
    }

    private boolean mayOverlap(Zones.Column stats, int zone) {
        // Writers leave NaN out of their bounds, so no bound rules it out. It lies in the last stretch.
        if (column.type().kind().isFloatingPoint() && isInside(boundaries.size())) {
            return true;
        }
        int first = isKnown(stats.min(), zone) ? stretchOf(stats.min(), zone) : 0;
        int last = isKnown(stats.max(), zone) ? stretchOf(stats.max(), zone) : boundaries.size();
        return first != last || isInside(first);
    }

    private boolean isKnown(Vector bounds, int zone) {
        return !bounds.isNull(zone)
                && switch (column.type().kind()) {
                    case FLOAT -> !Float.isNaN(((IntVector) bounds).getFloat(zone));
                    case DOUBLE -> !Double.isNaN(((LongVector) bounds).getDouble(zone));
                    default -> true;
                };
    }

    private boolean isInside(int stretch) {
        return startsInside == (stretch % 2 == 0);
    }

    /** How many boundaries are at or below a value. */
    private int stretchOf(Vector values, int row) {
        TypeKind kind = column.type().kind();
        int low = 0;
        int high = boundaries.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ValueOrder.compare(kind, boundaries, middle, values, row) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
