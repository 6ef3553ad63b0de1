package io.tarn.internal.cast;

import static io.tarn.types.DataTypes.BIGINT;
import static io.tarn.types.DataTypes.BOOLEAN;
import static io.tarn.types.DataTypes.BYTES;
import static io.tarn.types.DataTypes.DATE;
import static io.tarn.types.DataTypes.DOUBLE;
import static io.tarn.types.DataTypes.FLOAT;
import static io.tarn.types.DataTypes.INT;
import static io.tarn.types.DataTypes.STRING;
import static io.tarn.types.DataTypes.TINYINT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

final class CastTest {
    private static final long SEED = 7;
    private static final LocalDateTime BEFORE_1970 = LocalDateTime.parse("1969-12-31T23:59:58.5");

    static List<Arguments> exact() {
        return List.of(
                arguments(BIGINT, 127L, TINYINT, (byte) 127),
                arguments(BIGINT, Long.MIN_VALUE, DataTypes.decimal(38, 2), new BigDecimal("-9223372036854775808.00")),
                arguments(BIGINT, 1L << 62, DOUBLE, 0x1p62),
                arguments(DOUBLE, 0x1p62, BIGINT, 1L << 62),
                arguments(DOUBLE, 0.1, FLOAT, 0.1f),
                arguments(DOUBLE, Double.NaN, FLOAT, Float.NaN),
                arguments(DOUBLE, 0.1, DataTypes.decimal(3, 2), new BigDecimal("0.10")),
                arguments(DataTypes.decimal(30, 2), new BigDecimal("42.00"), INT, 42),
                arguments(DataTypes.decimal(3, 2), new BigDecimal("0.10"), DOUBLE, 0.1),
                arguments(STRING, " 1e3 ", INT, 1000),
                arguments(STRING, "1.50000000000000000000000", FLOAT, 1.5f),
                arguments(STRING, "TRUE", BOOLEAN, true),
                arguments(STRING, "é中😀", DataTypes.varchar(3), "é中😀"),
                arguments(
                        STRING,
                        "2024-02-29T12:00+08:00",
                        DataTypes.timestampLtz(3),
                        Instant.parse("2024-02-29T04:00:00Z")),
                arguments(STRING, "[1, null]", DataTypes.array(INT), Rows.row(1, null)),
                arguments(
                        DATE, LocalDate.of(1969, 12, 31), DataTypes.timestamp(6), LocalDateTime.of(1969, 12, 31, 0, 0)),
                arguments(DataTypes.timestamp(3), BEFORE_1970, DataTypes.timestamp(9), BEFORE_1970),
                arguments(DataTypes.timestamp(9), BEFORE_1970, DataTypes.timestamp(1), BEFORE_1970),
                arguments(DataTypes.map(STRING, BIGINT), Map.of("a", 2L), DataTypes.multiset(STRING), Map.of("a", 2)),
                arguments(row("b", INT, "A", STRING), List.of(1, "2"), row("a", INT, "b", STRING), List.of(2, "1")),
                arguments(row("", INT, "", STRING), List.of(1, "2"), row("a", BIGINT, "b", INT), List.of(1L, 2)));
    }

    @Test
    void refusesToMakeTwoKeysOfAMapEqual() {
        DataType byText = DataTypes.map(STRING, INT);
        DataType byNumber = DataTypes.map(DataTypes.DOUBLE, INT);

        assertThatThrownBy(() -> cast(byText, Map.of("1", 1, "1.0", 2), byNumber))
                .hasMessageStartingWith("row 1: two keys of the map both become 1.0");
        assertThatThrownBy(() -> cast(STRING, "[{\"1\":1,\"1.0\":2}]", DataTypes.array(byNumber)))
                .hasMessageContaining("does not fit");
        assertThat(Values.get(byNumber, cast(byText, Map.of("1", 1, "2", 2), byNumber), 1))
                .isEqualTo(Map.of(1.0, 1, 2.0, 2));
        assertThat(cast(STRING, "[{\"1\":1},{\"1.0\":2}]", DataTypes.array(byNumber))
                        .size())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void convertsWhatStaysTheSame(DataType from, Object value, DataType to, Object expected) {
        Vector converted = cast(from, value, to);

        assertThat(converted.isNull(0)).isTrue();
        assertThat(Values.get(to, converted, 1)).isEqualTo(expected);
    }

    static List<Arguments> lossy() {
        return List.of(
                arguments(BIGINT, 128L, TINYINT),
                arguments(BIGINT, (1L << 53) + 1, DOUBLE),
                arguments(BIGINT, 4611686018427388000L, DOUBLE),
                arguments(INT, 16_777_217, FLOAT),
                arguments(INT, 1000, DataTypes.decimal(5, 2)),
                arguments(DOUBLE, 1.5, BIGINT),
                arguments(DOUBLE, 0x1p63, BIGINT),
                arguments(DOUBLE, Double.NaN, DataTypes.decimal(38, 0)),
                arguments(DOUBLE, Math.PI, FLOAT),
                arguments(DataTypes.decimal(5, 3), new BigDecimal("1.005"), DataTypes.decimal(5, 2)),
                arguments(STRING, "", INT),
                arguments(STRING, "9223372036854775808", BIGINT),
                arguments(STRING, "18446744073709551617", BIGINT),
                arguments(STRING, "1e999999999", DataTypes.decimal(38, 0)),
                arguments(STRING, "1e400", DOUBLE),
                arguments(STRING, "1e-400", DOUBLE),
                arguments(STRING, "1d", DOUBLE),
                arguments(STRING, "abcd", DataTypes.varchar(3)),
                arguments(STRING, "éé", DataTypes.varbinary(3)),
                arguments(STRING, "2023-02-29", DATE),
                arguments(STRING, "24:00:00", DataTypes.time(0)),
                arguments(STRING, "12:00:00.0001", DataTypes.time(6)),
                arguments(STRING, "2024-01-01 12:00:00+01:00", DataTypes.timestamp(6)),
                arguments(STRING, "+999999-01-01 00:00:00", DataTypes.timestamp(6)),
                arguments(STRING, "[1] 2", DataTypes.array(INT)),
                arguments(STRING, "[null]", DataTypes.array(INT.notNull())),
                arguments(STRING, "[\"\\ud800\"]", DataTypes.array(STRING)),
                arguments(STRING, "{\"a\":1,\"a\":2}", DataTypes.map(STRING, INT)),
                arguments(STRING, "{\"c\":1}", row("a", INT, "b", INT)),
                arguments(BYTES, new byte[] {'a', (byte) 0xE9}, STRING),
                arguments(DataTypes.timestamp(3), BEFORE_1970, DataTypes.timestamp(0)),
                arguments(DataTypes.timestamp(3), BEFORE_1970, DATE),
                arguments(DataTypes.array(INT), Rows.row(1, null), DataTypes.array(INT.notNull())),
                arguments(row("a", INT, "b", INT), Rows.row(1, null), row("a", INT, "b", INT.notNull())));
    }

    @ParameterizedTest
    @MethodSource("lossy")
    void refusesWhatWouldChange(DataType from, Object value, DataType to) {
        assertThatThrownBy(() -> cast(from, value, to))
                .isInstanceOfSatisfying(
                        TarnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_DATA))
                .hasMessageStartingWith("row 1");
    }

    @Test
    void namesThePlaceTheValueAndTheRemedy() {
        assertThatThrownBy(() -> cast(
                        DataTypes.array(row("a", INT, "b", INT)),
                        List.of(List.of(1, 2), List.of(3, 400)),
                        DataTypes.array(row("a", INT, "b", TINYINT))))
                .hasMessage("row 1[2].b: '400' does not fit TINYINT, which takes whole numbers from -128 to 127."
                        + " Correct the value, or use a column type that holds it.");
    }

    @Test
    void refusesUnrelatedTypesBeforeAnyValue() {
        assertThatThrownBy(() -> Cast.between(row("y", INT, "x", INT), row("lat", INT, "lon", INT)))
                .hasMessageStartingWith("There is no column 'y'.");
        assertThatThrownBy(() -> Cast.between(DATE, INT)).hasMessageStartingWith("DATE cannot be converted to INT.");
        assertThatThrownBy(() -> Cast.between(DataTypes.array(BOOLEAN), DataTypes.array(DATE)))
                .hasMessageContaining("cannot be converted");
        assertThatThrownBy(() -> Cast.between(DataTypes.array(INT), DataTypes.multiset(INT)))
                .hasMessageContaining("cannot be converted");
    }

    @Test
    void aCastToTheSameTypeIsFree() {
        assertThat(RandomData.allTypes().children())
                .allSatisfy(type -> assertThat(Cast.between(type, type)).isSameAs(Cast.IDENTITY));
    }

    @Test
    void aCastBetweenExactNumbersFailsOnlyWhereTheValueDoesNotFit() {
        RandomData random = new RandomData(SEED);
        List<ScalarType> numbers = RandomData.SCALAR_TYPES.stream()
                .filter(CastRules::isExactNumber)
                .toList();
        for (int i = 0; i < 5000; i++) {
            ScalarType from = random.oneOf(numbers);
            ScalarType to = random.oneOf(numbers);
            Object value = random.value(from.notNull());

            assertThat(outcome(to, () -> cast(from, value, to)))
                    .as("seed %d: %s from %s to %s", SEED, value, from, to)
                    .isEqualTo(outcome(to, () -> Values.vector(to, Rows.row(null, value))));
        }
    }

    @Test
    void checksTextAtEveryDepth() {
        Vector lists =
                Values.vector(DataTypes.array(BYTES), List.of(List.of("é".getBytes(UTF_8), new byte[] {(byte) 0xC3})));

        assertThatThrownBy(() -> Cast.checkingText(DataTypes.array(STRING)).apply(lists, row -> "row " + row))
                .hasMessageStartingWith("row 0[2]: '\\xC3' is not valid UTF-8.");
    }

    @Test
    void matchesTheColumnsOfABatchByName() {
        RowType table = RowType.of(Field.of("id", BIGINT.notNull()), Field.of("note", STRING), Field.of("day", DATE));
        RowType source = row("DAY", STRING, "id", INT);
        BatchCast cast = BatchCast.byName(source, table);

        assertThat(cast.apply(Rows.batch(source, List.of(List.of("2024-01-02", 1))), row -> "")
                        .rows())
                .containsExactly(Rows.row(1L, null, LocalDate.of(2024, 1, 2)));
        assertThatThrownBy(() -> cast.apply(Rows.batch(source, List.of(Rows.row(null, null))), row -> "Row " + row))
                .hasMessageStartingWith("Row 0, column id: the value is missing");
        assertThatThrownBy(() -> BatchCast.byName(row("id", INT, "nate", STRING), table))
                .hasMessageContaining("Did you mean 'note'?");
        assertThatThrownBy(() -> BatchCast.byName(row("day", DATE, "note", STRING), table))
                .hasMessageStartingWith("The column 'id' is missing");
        assertThatThrownBy(() -> BatchCast.byName(row("id", INT, "ID", INT), table))
                .hasMessageStartingWith("Both 'id' and 'ID'");
        assertThatThrownBy(() -> BatchCast.byName(row("ab", INT, "c", INT), row("Ab", INT, "aB", INT)))
                .hasMessageStartingWith("There is no column 'ab'");
        assertThatThrownBy(() -> BatchCast.byPosition(source, table))
                .hasMessageStartingWith("There are 2 values for the 3 columns");
    }

    private static Object outcome(DataType type, Supplier<Vector> conversion) {
        try {
            return Values.get(type, conversion.get(), 1);
        } catch (TarnException e) {
            return e.code();
        }
    }

    private static Vector cast(DataType from, Object value, DataType to) {
        return Cast.between(from, to).apply(Values.vector(from, Rows.row(null, value)), row -> "row " + row);
    }

    private static RowType row(String first, DataType firstType, String second, DataType secondType) {
        return RowType.of(Field.of(first, firstType), Field.of(second, secondType));
    }
}
