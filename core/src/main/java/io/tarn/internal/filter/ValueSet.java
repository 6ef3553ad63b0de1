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
        boolean oneStretch = boundaries.size() <= 2 && !column.type().kind().isFloatingPoint();
        boolean open = boundaries.size() == 1;
        if (oneStretch && values instanceof IntVector ints) {
            int[] ends = ((IntVector) boundaries).values();
            int first = ends[0];
            int last = open ? Integer.MAX_VALUE : ends[1] - 1;
            int[] array = ints.values();
            for (int row = 0; row < rowCount; row++) {
                matches[row] = (array[row] >= first & array[row] <= last) != startsInside;
            }
        } else if (oneStretch && values instanceof LongVector longs) {
            long[] ends = ((LongVector) boundaries).values();
            long first = ends[0];
            long last = open ? Long.MAX_VALUE : ends[1] - 1;
            long[] array = longs.values();
            for (int row = 0; row < rowCount; row++) {
                matches[row] = (array[row] >= first & array[row] <= last) != startsInside;
            }
        } else {
            for (int row = 0; row < rowCount; row++) {
                matches[row] = isInside(stretchOf(values, row));
            }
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
