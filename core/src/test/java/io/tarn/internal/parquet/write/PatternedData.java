package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.testing.RandomData;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Seeded columns with the runs, repeats and changes of habit that steer an encoder. */
final class PatternedData {
    private static final int POOL_ROWS = 3000;
    private static final List<Integer> CARDINALITIES = List.of(1, 2, 7, 300, POOL_ROWS);

    private PatternedData() {}

    /** Every type, nullable and not, and deeper nestings. */
    static RowType types() {
        List<DataType> types = new ArrayList<>(RandomData.allTypes().children());
        RandomData.allTypes().children().forEach(type -> types.add(type.notNull()));
        DataType pair = DataTypes.row(Field.of("x", DataTypes.INT.notNull()), Field.of("y", DataTypes.STRING));
        types.add(DataTypes.row(Field.of("inner", pair.notNull()), Field.of("other", pair)));
        types.add(DataTypes.array(pair.notNull()));
        types.add(DataTypes.array(DataTypes.map(DataTypes.STRING, DataTypes.array(DataTypes.timestamp(9)))));
        types.add(DataTypes.row(
                Field.of("list", DataTypes.array(DataTypes.BIGINT.notNull()).notNull())));
        List<Field> fields = new ArrayList<>();
        types.forEach(type -> fields.add(Field.of("c" + fields.size(), type)));
        return RowType.of(fields);
    }

    static Batch batch(RowType type, int rows, long seed) {
        RandomData data = new RandomData(seed);
        return new Batch(
                type,
                rows,
                type.children().stream().map(child -> column(child, rows, data)).toList());
    }

    private static Vector column(DataType type, int rows, RandomData data) {
        List<Object> pool = new ArrayList<>();
        DataType drawn = data.random().nextInt(3) == 0 ? type.notNull() : type;
        while (pool.size() < Math.min(POOL_ROWS, rows + 1)) {
            pool.add(data.value(drawn));
        }
        if (type.nullable() && data.random().nextBoolean()) {
            pool.set(0, null);
        }
        if (type.kind().isFloatingPoint() && data.random().nextBoolean()) {
            pool.replaceAll(value -> value instanceof Number number && Double.isNaN(number.doubleValue()) ? 1 : value);
        }
        Vector values = Values.vector(type, pool);
        Integer[] order = IntStream.range(0, pool.size()).boxed().toArray(Integer[]::new);
        if (type instanceof ScalarType && values.nulls() == null) {
            Arrays.sort(order, (a, b) -> ValueOrder.compare(type.kind(), values, a, values, b));
        }
        int[] positions = new int[rows];
        for (int row = 0; row < rows; ) {
            int end = Math.min(rows, row + 1 + data.random().nextInt(rows));
            int cardinality = Math.min(pool.size(), data.oneOf(CARDINALITIES));
            boolean ordered = data.random().nextInt(3) == 0;
            for (; row < end; row++) {
                positions[row] = order[
                        ordered
                                ? (int) ((long) row * cardinality / end)
                                : data.random().nextInt(cardinality)];
            }
        }
        return flatten(values.take(positions, 0, rows, null), data.random().nextBoolean());
    }

    private static Vector flatten(Vector vector, boolean wanted) {
        if (!wanted || !(vector instanceof BytesVector strings)) {
            return vector;
        }
        long[] spans = new long[vector.size()];
        Arrays.setAll(spans, row -> vector.isNull(row) ? 0 : strings.spanAt(row));
        return new BytesVector(vector.size(), strings.data(), spans, vector.nulls());
    }
}
