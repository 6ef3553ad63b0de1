package io.tarn.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.testing.Changes;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

final class HashedDiffTest {
    private static final RowType TYPE = RowType.of(Field.of(0, "k", DataTypes.BIGINT));
    private static final int BATCH_ROWS = 1000;

    private int batchesRead;

    @Test
    void stopsHoldingTheOldSideAtItsBudget() {
        List<Integer> readWhenOpened = new ArrayList<>();
        Supplier<BatchReader> before = () -> {
            readWhenOpened.add(batchesRead);
            return numbers(0, 200);
        };
        HashedDiff.Spec spec = new HashedDiff.Spec(TYPE, List.of("k"), 128 << 10, 0);

        List<List<Object>> changes = Changes.readAll(new HashedDiff(spec, before, () -> numbers(1, 200)));

        // The rows of 17 batches alone exceed the budget.
        assertThat(readWhenOpened)
                .hasSize(2)
                .last(InstanceOfAssertFactories.INTEGER)
                .isLessThan(17);
        assertThat(Rows.sorted(changes))
                .isEqualTo(Rows.sorted(LongStream.range(0, BATCH_ROWS)
                        .mapToObj(key -> Rows.row(RowKind.DELETE, key))
                        .toList()));
    }

    @Test
    void copiesOfOneRowAreCountedAndNotHeld() {
        Batch copies = Rows.batch(TYPE, Collections.nCopies(BATCH_ROWS, Rows.row(7L)));
        IntFunction<BatchReader> batches =
                count -> BatchReader.concat(Collections.nCopies(count, copies), BatchReader::of);
        HashedDiff.Spec spec = new HashedDiff.Spec(TYPE, List.of("k"), 1, 0);

        assertThat(Changes.readAll(new HashedDiff(spec, () -> batches.apply(60), () -> batches.apply(50))))
                .hasSize(10 * BATCH_ROWS)
                .containsOnly(Rows.row(RowKind.DELETE, 7L));
    }

    private BatchReader numbers(int firstBatch, int endBatch) {
        return BatchReader.concat(IntStream.range(firstBatch, endBatch).boxed().toList(), batch -> {
            batchesRead++;
            BatchBuilder rows = new BatchBuilder(TYPE);
            LongStream.range(0, BATCH_ROWS).forEach(row -> rows.add((long) batch * BATCH_ROWS + row));
            return BatchReader.of(rows.build());
        });
    }
}
