package io.tarn.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.error.TarnException;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ReadAheadTest {
    private static final RowType TYPE = RowType.of(Field.of("n", DataTypes.INT));
    private static final int BATCHES = 30;

    private final AtomicInteger openReaders = new AtomicInteger();

    @Test
    void keepsTheOrderOfSourcesThatReuseTheirMemory() {
        List<List<Object>> rows = Rows.readAll(new ReadAhead<>(List.of(0, 1, 2, 3, 4), this::open));

        assertThat(rows)
                .isEqualTo(IntStream.range(0, 5 * BATCHES).mapToObj(Rows::row).toList());
        assertThat(openReaders).hasValue(0);
    }

    @Test
    void throwsAFailureInItsTurn() {
        try (BatchReader reader = new ReadAhead<>(List.of(0, -1, 2), this::open)) {
            for (int i = 0; i < BATCHES; i++) {
                assertThat(reader.next().row(0)).containsExactly(i);
            }
            assertThatThrownBy(reader::next).hasMessage("no such source");
        }
        assertThat(openReaders).hasValue(0);
    }

    @Test
    void closesItsSourcesWhenItIsClosedEarly() {
        try (BatchReader reader = new ReadAhead<>(List.of(0, 1, 2), this::open)) {
            assertThat(reader.next()).isNotNull();
        }
        assertThat(openReaders).hasValue(0);
    }

    private BatchReader open(int source) {
        if (source < 0) {
            throw TarnException.notFound("no such source");
        }
        openReaders.incrementAndGet();
        return new BatchReader() {
            private final int[] value = {source * BATCHES - 1};

            @Override
            public Batch next() {
                return ++value[0] == (source + 1) * BATCHES
                        ? null
                        : new Batch(TYPE, 1, List.of(new IntVector(1, value, null)));
            }

            @Override
            public void close() {
                openReaders.decrementAndGet();
            }
        };
    }
}
