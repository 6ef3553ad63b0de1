package io.tarn.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.ValueOrder;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class KeySorterTest {
    static LongStream seeds() {
        return LongStream.range(0, 150);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithAStableComparisonSort(long seed) {
        RandomData data = new RandomData(seed);
        RowType type = RowType.of(IntStream.rangeClosed(0, data.random().nextInt(3))
                .mapToObj(i ->
                        Field.of("k" + i, data.oneOf(RandomData.SCALAR_TYPES).notNull()))
                .toList());
        KeySorter sorter = new KeySorter(type);
        for (int count : new int[] {data.random().nextInt(3000), data.random().nextInt(4)}) {
            Batch keys = Rows.batch(type, data.rows(type, count));
            int[] order = assertSorted(sorter, keys);
            // The same keys again as three ascending runs, as a merge presents them.
            int[] runs = IntStream.range(0, 3)
                    .flatMap(run -> Arrays.stream(order).filter(row -> row % 4 != run))
                    .toArray();
            assertSorted(sorter, keys.take(runs, 0, runs.length, null));
        }
    }

    @Test
    void ordersTextThatDiffersOnlyFarInOrByTrailingZeroBytes() {
        RowType type = RowType.of(Field.of("k", DataTypes.STRING));
        List<List<Object>> rows = new ArrayList<>();
        for (int length = 3000; length >= 0; length--) {
            rows.add(Rows.row("x".repeat(length)));
            rows.add(Rows.row("x".repeat(length % 20) + "\0".repeat(length % 9)));
        }
        assertSorted(new KeySorter(type), Rows.batch(type, rows));
    }

    private static int[] assertSorted(KeySorter sorter, Batch keys) {
        Comparator<Integer> byKey = (a, b) -> IntStream.range(0, keys.type().size())
                .map(i -> ValueOrder.compare(keys.type().typeAt(i).kind(), keys.column(i), a, keys.column(i), b))
                .filter(order -> order != 0)
                .findFirst()
                .orElse(0);
        int count = keys.rowCount();
        int[] expected = IntStream.range(0, count)
                .boxed()
                .sorted(byKey)
                .mapToInt(Integer::intValue)
                .toArray();
        SortedRows sorted = sorter.sort(keys.columns(), count);
        assertThat(Arrays.copyOf(sorted.order(), count)).isEqualTo(expected);
        for (int i = 0; i < count; i++) {
            assertThat(sorted.sameAsNext()[i])
                    .isEqualTo(i + 1 < count && byKey.compare(expected[i], expected[i + 1]) == 0);
        }
        return expected;
    }
}
