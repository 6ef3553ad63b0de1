package io.tarn.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.ValueOrder;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.predicate.Predicate;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class FilterTest {
    private static final RowType TYPE = RandomData.allTypes();

    @Test
    void agreesWithThreeValuedLogicAndNeverPrunesAMatch() {
        for (long seed = 0; seed < 60; seed++) {
            RandomData data = new RandomData(seed);
            List<List<Object>> rows = data.rows(TYPE, 1 + data.random().nextInt(seed % 2 == 0 ? 4 : 80));
            Batch batch = Rows.batch(TYPE, rows);
            for (int i = 0; i < 150; i++) {
                Predicate predicate = new RandomPredicates(data, TYPE, rows).next();
                Filter filter = Filter.bind(predicate, TYPE);
                int[] expected = IntStream.range(0, rows.size())
                        .filter(row -> ThreeValuedLogic.holds(predicate, TYPE, rows.get(row)))
                        .toArray();

                assertThat(filter.select(batch))
                        .as("seed %d: %s", seed, predicate)
                        .isEqualTo(expected);
                assertThat(expected.length == 0 || mayMatch(filter, batch))
                        .as("seed %d, pruned: %s", seed, predicate)
                        .isTrue();
                assertListsEveryMatch(filter, batch, expected);
            }
        }
    }

    private static void assertListsEveryMatch(Filter filter, Batch batch, int[] matches) {
        for (Field column : filter.columns()) {
            filter.listedValues(column.name()).ifPresent(listed -> {
                Vector values = batch.column(column.name());
                assertThat(values(column.type(), listed))
                        .containsAll(values(column.type(), values.take(matches, 0, matches.length, null)));
            });
        }
    }

    @Test
    void notANumberIsAValueAboveAllOthers() {
        Batch batch = column(DataTypes.DOUBLE, Double.NaN, 0.5, Double.POSITIVE_INFINITY);

        assertMatches(batch, Predicate.equal("x", 0.5), 1);
        assertMatches(batch, Predicate.isNotNull("x"), 0, 1, 2);
        assertMatches(batch, Predicate.greater("x", Double.POSITIVE_INFINITY), 0);
        assertMatches(batch, Predicate.equal("x", Double.NaN), 0);
    }

    @Test
    void negationDoesNotTurnNullIntoAMatch() {
        Batch batch = column(DataTypes.INT, 1, null);

        assertMatches(batch, Predicate.notEqual("x", 1));
        assertMatches(batch, Predicate.not(Predicate.in("x", Arrays.asList(2, null))));
        assertMatches(batch, Predicate.or(Predicate.notEqual("x", 1), Predicate.isNull("x")), 1);
        assertMatches(column(DataTypes.INT, null, null), Predicate.not(Predicate.equal("x", 1)));
    }

    @Test
    void bytesAreUnsigned() {
        Batch batch = column(DataTypes.BYTES, new byte[] {0x10}, new byte[] {(byte) 0xF0});

        assertMatches(batch, Predicate.greater("x", new byte[] {0x7F}), 1);
    }

    @Test
    void prunesZonesThatCannotMatch() {
        Batch batch = column(DataTypes.INT, 10, 20);

        assertThat(Stream.of(Predicate.less("x", 10), Predicate.in("x", List.of(9, 21)), Predicate.isNull("x")))
                .noneMatch(predicate -> mayMatch(Filter.bind(predicate, batch.type()), batch));
    }

    private static void assertMatches(Batch batch, Predicate predicate, int... rows) {
        Filter filter = Filter.bind(predicate, batch.type());
        assertThat(filter.select(batch)).isEqualTo(rows);
        assertThat(mayMatch(filter, batch) || rows.length == 0).isTrue();
    }

    private static Batch column(DataType type, Object... values) {
        return new Batch(
                RowType.of(Field.of("x", type)), values.length, List.of(Values.vector(type, Arrays.asList(values))));
    }

    private static List<Object> values(DataType type, Vector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Rows.comparableValue(Values.get(type, vector, row)))
                .toList();
    }

    /** Tests the batch as one zone, whose bounds leave NaN out as a writer's would. */
    private static boolean mayMatch(Filter filter, Batch batch) {
        Zones zones = new Zones() {
            @Override
            public int count() {
                return 1;
            }

            @Override
            public Column column(Field column) {
                return column.type() instanceof ScalarType
                        ? statistics(column.type(), batch.column(column.name()))
                        : null;
            }
        };
        return filter.mayMatch(zones)[0];
    }

    private static Zones.Column statistics(DataType type, Vector vector) {
        List<Object> values = values(type, vector);
        int[] ascending = IntStream.range(0, vector.size())
                .filter(row ->
                        values.get(row) != null && !values.get(row).toString().equals("NaN"))
                .boxed()
                .sorted((a, b) -> ValueOrder.compare(type.kind(), vector, a, vector, b))
                .mapToInt(row -> row)
                .toArray();
        Vector unknown = Vector.ofNulls(type, 1);
        return new Zones.Column(
                ascending.length == 0 ? unknown : vector.take(ascending, 0, 1, null),
                ascending.length == 0 ? unknown : vector.take(ascending, ascending.length - 1, 1, null),
                new boolean[] {values.contains(null)},
                new boolean[] {values.stream().anyMatch(Objects::nonNull)});
    }
}
