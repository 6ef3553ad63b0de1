package io.tarn.internal.lookup;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HashedRowsTest {
    private static List<byte[]> find(HashedRows rows, Batch keys, int row) {
        List<byte[]> found = new ArrayList<>();
        rows.newFinder().find(keys, row, found::add);
        return found;
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 30})
    void keepsRowsOfAnyLengthOnTheHeapAndInFiles(long heapBytes) {
        RowType type = RowType.of(Field.of("k", DataTypes.STRING));
        Random random = new Random(1);
        List<byte[]> values = IntStream.range(0, 300)
                .mapToObj(i -> new byte[i == 100 ? 9 << 20 : i * i])
                .toList();
        values.forEach(random::nextBytes);
        Batch keys = Rows.batch(
                type, IntStream.range(0, 301).mapToObj(i -> row("k".repeat(i))).toList());

        try (HashedRows rows = new HashedRows(type, heapBytes)) {
            rows.add(keys.take(IntStream.range(0, 300).toArray(), 0, 300, null), values);
            rows.seal();

            for (int i = 0; i < values.size(); i++) {
                assertThat(find(rows, keys, i)).singleElement().isEqualTo(values.get(i));
            }
            assertThat(find(rows, keys, 300)).isEmpty();
        }
    }

    @Test
    void aMapMatchesInAnyOrderAndEachRowIsTakenOnce() {
        RowType type = RowType.of(Field.of("k", DataTypes.map(DataTypes.INT, DataTypes.INT)));
        Batch keys = Rows.batch(type, List.of(row(map(1, 2)), row(map(2, 1)), row(map(1, 2)), row(map(1, 3))));

        try (HashedRows rows = new HashedRows(type, 1 << 20)) {
            rows.add(keys.take(new int[] {0, 1, 2}, 0, 3, null), List.of(new byte[0], new byte[1], new byte[2]));
            rows.seal();
            HashedRows.Finder finder = rows.newFinder();

            assertThat(find(rows, keys, 1)).hasSize(3);
            assertThat(IntStream.range(0, 3).map(i -> finder.take(keys, 0).length))
                    .containsExactlyInAnyOrder(0, 1, 2);
            assertThat(finder.take(keys, 0)).isNull();
            assertThat(finder.wasKnown()).isTrue();
            assertThat(finder.take(keys, 3)).isNull();
            assertThat(finder.wasKnown()).isFalse();
        }
    }

    private static Map<Integer, Integer> map(int first, int second) {
        Map<Integer, Integer> map = new LinkedHashMap<>();
        map.put(first, 0);
        map.put(second, 0);
        return map;
    }
}
