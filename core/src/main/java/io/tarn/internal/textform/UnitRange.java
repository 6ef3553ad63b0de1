package io.tarn.internal.textform;

import io.tarn.data.IntBuilder;
import io.tarn.data.LongBuilder;
import io.tarn.data.Units;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideBuilder;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;

/** Adds counts of a type's unit (see {@link Units}) if they lie within its range. */
public final class UnitRange {
    private final ScalarType type;
    private final BigDecimal exactMin;
    private final BigDecimal exactMax;
    private final long min;
    private final long max;

    public UnitRange(ScalarType type) {
        this.type = type;
        this.exactMin = new BigDecimal(Units.min(type));
        this.exactMax = new BigDecimal(Units.max(type));
        boolean wide = type.layout() == Layout.WIDE;
        this.min = wide ? -Long.MAX_VALUE : exactMin.longValueExact();
        this.max = wide ? Long.MAX_VALUE : exactMax.longValueExact();
    }

    boolean contains(long count) {
        return count >= min && count <= max;
    }

    public boolean add(long count, VectorBuilder values) {
        if (!contains(count)) {
            return false;
        }
        if (values instanceof LongBuilder longs) {
            longs.add(count);
        } else if (values instanceof IntBuilder ints) {
            ints.add((int) count);
        } else if (type.kind() == TypeKind.DECIMAL) {
            ((WideBuilder) values).add(count >> 63, count);
        } else {
            ((WideBuilder) values).add(Math.floorDiv(count, 1_000_000), Math.floorMod(count, 1_000_000));
        }
        return true;
    }

    public boolean add(BigDecimal count, VectorBuilder values) {
        if (count.compareTo(exactMin) < 0
                || count.compareTo(exactMax) > 0
                || count.stripTrailingZeros().scale() > 0) {
            return false;
        }
        Units.add(values, type, count.toBigInteger());
        return true;
    }
}
