package io.tarn.internal.mosaic;

import io.tarn.data.IntBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.LongBuilder;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.filter.Zones;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statistics of a file's row groups. */
record RowGroupZones(FileSchema schema, List<RowGroup> groups) implements Zones {
    @Override
    public int count() {
        return groups.size();
    }

    @Override
    public @Nullable Column column(Field column) {
        int position = schema.find(column.name());
        if (position < 0
                || !(schema.typeAt(position) instanceof ScalarType stored)
                || !(column.type() instanceof ScalarType wanted)
                || !ColumnReader.isSameValues(stored, wanted)) {
            return null;
        }
        VectorBuilder min = VectorBuilder.of(wanted);
        VectorBuilder max = VectorBuilder.of(wanted);
        boolean[] mayHoldNulls = new boolean[count()];
        boolean[] mayHoldValues = new boolean[count()];
        for (int zone = 0; zone < count(); zone++) {
            RowGroup.Statistics known = groups.get(zone).statistics().get(position);
            mayHoldNulls[zone] = known == null || known.nullCount() > 0;
            mayHoldValues[zone] =
                    known == null || known.nullCount() < groups.get(zone).rowCount();
            Vector bounds = known == null || !mayHoldValues[zone]
                    ? null
                    : ValueCoding.of(stored).read(known.bounds().copy(), 2, null, null);
            addBound(stored.kind(), bounds, 0, min);
            addBound(stored.kind(), bounds, 1, max);
        }
        return new Column(min.build(), max.build(), mayHoldNulls, mayHoldValues);
    }

    /** Other writers let a NaN stand for both bounds, and take either zero for the other. */
    private static void addBound(TypeKind kind, @Nullable Vector bounds, int row, VectorBuilder target) {
        double number = bounds == null
                ? Double.NaN
                : kind == TypeKind.FLOAT
                        ? ((IntVector) bounds).getFloat(row)
                        : kind == TypeKind.DOUBLE ? ((LongVector) bounds).getDouble(row) : 1;
        if (bounds == null || Double.isNaN(number)) {
            target.addNull();
        } else if (number != 0) {
            target.append(bounds, row, 1);
        } else if (target instanceof IntBuilder floats) {
            floats.add(Float.floatToIntBits(row == 0 ? -0f : 0f));
        } else {
            ((LongBuilder) target).add(Double.doubleToLongBits(row == 0 ? -0d : 0d));
        }
    }
}
