package io.tarn.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.TarnException;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class VectorTest {
    private static final RowType TYPE = RandomData.allTypes();

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void takingAndAppendingKeepEveryValue(long seed) {
        RandomData data = new RandomData(seed);
        List<List<Object>> rows = data.rows(TYPE, 300);
        Batch source = Rows.batch(TYPE, rows);
        assertThat(Rows.comparable(source.rows())).isEqualTo(Rows.comparable(rows));

        BatchBuilder builder = new BatchBuilder(TYPE);
        List<List<Object>> expected = new ArrayList<>();
        Batch taken = null;
        for (int round = 0; round < 8; round++) {
            int[] positions = data.random()
                    .ints(1 + data.random().nextInt(200), 0, rows.size())
                    .toArray();
            taken = source.take(positions, 0, positions.length, taken);
            int from = data.random().nextInt(positions.length);
            if (round == 3) {
                builder.clear();
                expected.clear();
            }
            builder.growTo(builder.rowCount() + round * 20);
            builder.append(taken, from, positions.length - from);
            Arrays.stream(positions, from, positions.length).mapToObj(rows::get).forEach(expected::add);
        }
        assertThat(Rows.comparable(builder.build().copy().rows())).isEqualTo(Rows.comparable(expected));
    }

    @Test
    void aDictionaryTellsApartValuesThatDifferOnlyInLengthOrInOneByte() {
        Random random = new Random(3);
        DictionaryEncoder encoder = new DictionaryEncoder(1 << 16, 1 << 20);
        Map<String, Integer> expected = new HashMap<>();
        for (int maxLength : new int[] {1, 7, 8, 16, 23, 24, 40}) {
            byte[] data = new byte[2000 * maxLength];
            long[] spans = new long[2000];
            int[] wanted = new int[spans.length];
            for (int row = 0; row < spans.length; row++) {
                int start = row * maxLength;
                int length = random.nextInt(maxLength + 1);
                data[start + random.nextInt(maxLength)] = (byte) (random.nextBoolean() ? -1 : length);
                spans[row] = BytesVector.span(start, length);
                wanted[row] = expected.computeIfAbsent(
                        Arrays.toString(Arrays.copyOfRange(data, start, start + length)), value -> expected.size());
            }
            int[] ids = new int[spans.length];
            assertThat(encoder.encode(new BytesVector(spans.length, data, spans, null), 0, spans.length, ids, 0))
                    .isTrue();
            assertThat(ids).isEqualTo(wanted);
        }
    }

    @Test
    void textStaysCodedUntilItHasManyDistinctValues() {
        List<String> values = IntStream.range(0, 9000)
                .mapToObj(i -> i % 7 == 0 ? null : "value " + i)
                .toList();
        BytesVector few = (BytesVector) Values.vector(DataTypes.STRING, values.subList(0, 100));
        BytesVector many = (BytesVector) Values.vector(DataTypes.STRING, values);
        VectorBuilder joined = VectorBuilder.of(DataTypes.STRING);
        joined.append(few, 0, 100);
        joined.append(many, 100, 8900);

        assertThat(few.dictionary()).isNotNull();
        assertThat(many.dictionary()).isNull();
        Vector result = joined.build();
        assertThat(IntStream.range(0, 9000).mapToObj(row -> Values.get(DataTypes.STRING, result, row)))
                .isEqualTo(values);
    }

    @Test
    void refusesValuesThatTheirTypeWouldChange() {
        Map<DataType, Object> misfits = Map.of(
                DataTypes.TINYINT,
                128,
                DataTypes.INT,
                2.5,
                DataTypes.BIGINT,
                "7",
                DataTypes.FLOAT,
                1e300,
                DataTypes.decimal(4, 2),
                new BigDecimal("100.00"),
                DataTypes.decimal(30, 2),
                new BigDecimal("0.001"),
                DataTypes.time(3),
                LocalTime.ofNanoOfDay(1),
                DataTypes.timestamp(0),
                LocalDateTime.parse("1969-12-31T23:59:58.500"));
        misfits.forEach((type, value) -> assertThatThrownBy(
                        () -> new BatchBuilder(RowType.of(Field.of("c", type))).add(value))
                .isInstanceOf(TarnException.class)
                .hasMessageStartingWith("Row 1, column c: ")
                .hasMessageContaining(type.toString()));
    }
}
