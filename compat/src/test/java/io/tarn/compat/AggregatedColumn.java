package io.tarn.compat;

import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.UpdateSketch;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/**
 * A column for each aggregate function and option.
 *
 * @param options the function, then its options as {@code name=value}, separated by spaces
 * @param meaning drops from a result what is left unspecified, such as an order
 */
record AggregatedColumn(String options, DataType type, Function<Random, Object> values, UnaryOperator<Object> meaning) {
    private static final Set<String> RETRACTING =
            Set.of("sum", "product", "last_value", "last_non_null_value", "collect", "merge_map", "nested_update");
    private static final RowType NESTED =
            RowType.of(Field.of("id", DataTypes.INT), Field.of("n", DataTypes.INT), Field.of("t", DataTypes.STRING));

    String function() {
        return options.split(" ", -1)[0];
    }

    boolean retracts() {
        return RETRACTING.contains(function());
    }

    Object draw(Random random) {
        return orNull(random, values.apply(random));
    }

    static List<AggregatedColumn> all() {
        List<AggregatedColumn> all = new ArrayList<>();
        for (String function : List.of("sum", "product")) {
            String wraps = function + " " + function + ".fail-on-overflow=false";
            all.add(exact(wraps, DataTypes.TINYINT, random -> (byte) (random.nextInt() | 1)));
            all.add(exact(wraps, DataTypes.SMALLINT, random -> (short) (random.nextInt() | 1)));
            all.add(exact(wraps, DataTypes.INT, random -> random.nextInt() | 1));
            all.add(exact(wraps, DataTypes.BIGINT, random -> random.nextLong() | 1));
            all.add(exact(function, DataTypes.FLOAT, random -> random.nextFloat() - 0.5f));
            all.add(exact(function, DataTypes.DOUBLE, random -> random.nextDouble() - 0.5));
            for (int precision : new int[] {18, 30}) {
                all.add(exact(
                        function,
                        DataTypes.decimal(precision, 2),
                        oneOf(50, -125, 200, 25).andThen(cents -> BigDecimal.valueOf((int) cents, 2))));
            }
        }
        all.add(exact("sum ignore-retract=true", DataTypes.INT, random -> random.nextInt(9)));
        for (String function : List.of("min", "max")) {
            all.add(exact(function, DataTypes.DOUBLE, oneOf(0.0, -0.0, 1.5, Double.NaN, -7.0)));
            all.add(exact(function, DataTypes.STRING, oneOf("", "a", "é", "\uFFFD", "😀")));
            all.add(exact(function, DataTypes.DATE, random -> LocalDate.ofEpochDay(random.nextInt(99) - 50)));
        }
        all.add(exact("bool_and", DataTypes.BOOLEAN, oneOf(true, true, true, false)));
        all.add(exact("bool_or", DataTypes.BOOLEAN, oneOf(false, false, false, true)));
        for (String function : List.of(
                "last_value", "last_non_null_value", "first_value", "first_non_null_value", "first_not_null_value")) {
            all.add(exact(function, DataTypes.INT, random -> random.nextInt(99)));
        }
        for (String options : List.of("listagg", "listagg list-agg-delimiter=|", "listagg distinct=true")) {
            all.add(exact(options, DataTypes.STRING, oneOf("a", "b", "ab", "", " ", "c,a", "d,d", " a", "e,")));
        }
        addCollections(all);
        addSets(all);
        return all;
    }

    private static void addCollections(List<AggregatedColumn> all) {
        Function<Random, Object> numbers = random -> some(random, () -> orNull(random, random.nextInt(4)));
        all.add(exact("collect", DataTypes.array(DataTypes.INT), numbers));
        all.add(unordered("collect distinct=true", DataTypes.array(DataTypes.INT), numbers));
        all.add(unordered(
                "collect distinct=true",
                DataTypes.array(DataTypes.BYTES),
                random -> List.of(new byte[] {(byte) random.nextInt(3)})));
        all.add(exact(
                "merge_map",
                DataTypes.map(DataTypes.INT, DataTypes.INT),
                random -> map(random, () -> random.nextInt(99))));
        all.add(exact(
                "merge_map_with_keytime",
                DataTypes.map(DataTypes.INT, NESTED),
                random -> map(random, () -> nested(random))));
        all.add(exact(
                "merge_map_with_keytime ts-field=t",
                DataTypes.map(DataTypes.INT, NESTED),
                random -> map(random, () -> nested(random))));
        Function<Random, Object> rows = random -> some(random, () -> orNull(random, nested(random)));
        all.add(exact("nested_update", DataTypes.array(NESTED), rows));
        all.add(exact("nested_update count-limit=3", DataTypes.array(NESTED), rows));
        for (String options : List.of(
                "nested_update nested-key=id",
                "nested_update nested-key=id,n",
                "nested_update nested-key=id count-limit=2",
                "nested_update nested-key=id nested-sequence-field=n,t",
                "nested_update nested-key=id nested-key-null-strategy=ignore",
                "nested_partial_update nested-key=id",
                "nested_partial_update nested-key=id nested-key-null-strategy=ignore")) {
            all.add(unordered(options, DataTypes.array(NESTED), rows));
        }
    }

    private static void addSets(List<AggregatedColumn> all) {
        all.add(exact("rbm32", DataTypes.BYTES, random -> {
            RoaringBitmap bitmap = RoaringBitmap.bitmapOf(random.ints(3).toArray());
            return bytes(bitmap::serialize);
        }));
        all.add(new AggregatedColumn(
                "rbm64",
                DataTypes.BYTES,
                random -> bytes(Roaring64Bitmap.bitmapOf(random.longs(3).toArray())::serialize),
                bytes -> members64((byte[]) bytes)));
        all.add(new AggregatedColumn(
                "hll_sketch",
                DataTypes.BYTES,
                random -> {
                    HllSketch sketch = new HllSketch();
                    random.ints(5, 0, 50).forEach(sketch::update);
                    return sketch.toCompactByteArray();
                },
                bytes -> Math.round(HllSketch.heapify((byte[]) bytes).getEstimate())));
        all.add(new AggregatedColumn(
                "theta_sketch",
                DataTypes.BYTES,
                random -> {
                    UpdateSketch sketch = UpdateSketch.builder().build();
                    random.ints(random.nextInt(4), 0, 50).forEach(sketch::update);
                    return sketch.compact().toByteArray();
                },
                bytes -> Sketch.heapify(Memory.wrap((byte[]) bytes)).getEstimate()));
    }

    private interface Serialiser {
        void write(DataOutputStream output) throws IOException;
    }

    private static byte[] bytes(Serialiser serialiser) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            serialiser.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String members64(byte[] bytes) {
        Roaring64Bitmap bitmap = new Roaring64Bitmap();
        try {
            bitmap.deserialize(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.toString(bitmap.toArray());
    }

    private static AggregatedColumn exact(String options, DataType type, Function<Random, Object> values) {
        return new AggregatedColumn(options, type, values, Rows::comparableValue);
    }

    private static AggregatedColumn unordered(String options, DataType type, Function<Random, Object> values) {
        return new AggregatedColumn(
                options,
                type,
                values,
                list -> ((List<?>) list)
                        .stream()
                                .map(element -> String.valueOf(Rows.comparableValue(element)))
                                .sorted()
                                .toList());
    }

    private static Function<Random, Object> oneOf(Object... choices) {
        return random -> choices[random.nextInt(choices.length)];
    }

    private static Object orNull(Random random, Object value) {
        return random.nextInt(5) == 0 ? null : value;
    }

    private static List<Object> some(Random random, Supplier<Object> element) {
        return Stream.generate(element).limit(random.nextInt(4)).toList();
    }

    private static Map<Object, Object> map(Random random, Supplier<Object> value) {
        Map<Object, Object> map = new HashMap<>();
        some(random, value).forEach(each -> map.put(random.nextInt(3), orNull(random, each)));
        return map;
    }

    private static List<Object> nested(Random random) {
        return Rows.row(
                orNull(random, random.nextInt(3)),
                orNull(random, random.nextInt(2)),
                orNull(random, "t" + random.nextInt(3)));
    }
}
