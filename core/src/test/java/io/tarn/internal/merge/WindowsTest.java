package io.tarn.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class WindowsTest {
    @Test
    void holdsFewRowsAtOnceWhereRowsAreLarge() {
        RowType type = RowType.of(Field.of("k", DataTypes.INT), Field.of("v", DataTypes.BYTES));
        byte[] megabyte = new byte[1 << 20];
        List<Integer> keys = IntStream.range(0, 40).boxed().toList();
        Supplier<BatchReader> run = () -> BatchReader.concat(
                keys,
                key -> BatchReader.of(new BatchBuilder(type).add(key, megabyte).build()));
        List<Integer> sizes = new ArrayList<>();

        try (Windows windows = new Windows(List.of(run.get(), run.get()), type, type.select(List.of("k")))) {
            for (Batch window = windows.next(); window != null; window = windows.next()) {
                sizes.add(window.rowCount());
            }
        }

        assertThat(sizes).allMatch(rows -> rows <= 8);
        assertThat(sizes.stream().mapToInt(rows -> rows).sum()).isEqualTo(80);
    }
}
