package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Values;
import io.tarn.data.VectorBuilder;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class TextFormTest {
    private static final long SEED = 20240229;

    static List<DataType> types() {
        return RandomData.allTypes().children();
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyValueIsReadBackFromItsText(DataType type) {
        RandomData random = new RandomData(SEED);
        TextParser parser = TextParser.of(type);
        for (int i = 0; i < 500; i++) {
            Object value = random.value(type.notNull());
            byte[] text = TextForm.format(type, Values.vector(type, List.of(value)), 0)
                    .getBytes(UTF_8);
            VectorBuilder parsed = VectorBuilder.of(type);

            assertThat(parser.add(text, 0, text.length, parsed))
                    .as("seed %d: %s", SEED, new String(text, UTF_8))
                    .isTrue();
            assertThat(Rows.comparableValue(Values.get(type, parsed.build(), 0)))
                    .isEqualTo(Rows.comparableValue(value));
        }
    }

    @Test
    void floatingPointNumbersAreReadBackFromTheirShortestAndTheirLongestText() {
        Random random = new Random(SEED);
        NumberText number = new NumberText();
        for (int i = 0; i < 5000; i++) {
            double value =
                    i % 2 == 0 ? Double.longBitsToDouble(random.nextLong() & ~(1L << 62)) : random.nextInt() / 1000.0;
            String shortest = TextForm.format(DataTypes.DOUBLE, Values.vector(DataTypes.DOUBLE, List.of(value)), 0);
            String seventeenDigits = new BigDecimal(value)
                    .round(new MathContext(17, RoundingMode.HALF_EVEN))
                    .toString();
            for (String text : List.of(shortest, seventeenDigits)) {
                assertThat(number.scan(text.getBytes(UTF_8), 0, text.length())).isTrue();
                assertThat(number.toDouble()).as("seed %d: %s", SEED, text).isEqualTo(value);
            }
        }
    }

    @Test
    void moreDigitsThanADoubleHoldsAreRoundedToTheNearest() {
        Random random = new Random(SEED);
        NumberText number = new NumberText();
        for (int i = 0; i < 100_000; i++) {
            // Odd numbers above two to the 53rd, and halves below, lie exactly between two doubles.
            long tie = (1L << 52) + random.nextLong(1L << 52);
            String text = switch (i % 4) {
                case 0 -> tie + ".5";
                case 1 -> (2 * tie + 1) + ".0";
                default ->
                    BigDecimal.valueOf(random.nextLong(1L << 53, 999_999_999_999_999_999L), random.nextInt(18))
                            .toPlainString();
            };
            assertThat(number.scan(text.getBytes(UTF_8), 0, text.length())).isTrue();
            assertThat(number.nearestDouble()).as(text).isEqualTo(Double.parseDouble(text));
        }
    }

    @Test
    void spellsValuesAsDocumented() {
        assertThat(text(DataTypes.decimal(5, 2), new BigDecimal("-0.05"))).isEqualTo("-0.05");
        assertThat(text(DataTypes.DOUBLE, Double.parseDouble("2e23"))).isEqualTo("2.0E23");
        assertThat(text(DataTypes.BYTES, new byte[] {'a', '\\', 0, -1})).isEqualTo("a\\x5C\\x00\\xFF");
        assertThat(text(DataTypes.DATE, LocalDate.of(-1, 2, 3))).isEqualTo("-0001-02-03");
        assertThat(text(DataTypes.DATE, LocalDate.of(290_000, 2, 3))).isEqualTo("+290000-02-03");
        assertThat(text(DataTypes.time(3), LocalTime.of(8, 15))).isEqualTo("08:15:00");
        assertThat(text(DataTypes.timestamp(6), LocalDateTime.parse("1969-12-31T23:59:58.5")))
                .isEqualTo("1969-12-31 23:59:58.5");
        assertThat(text(DataTypes.timestampLtz(9), Instant.ofEpochSecond(0, 1)))
                .isEqualTo("1970-01-01 00:00:00.000000001Z");
        assertThat(text(DataTypes.INT, null)).isEqualTo("NULL");
    }

    @Test
    void spellsNestedValuesAsJson() {
        RowType row = RowType.of(
                Field.of("a\"b", DataTypes.array(DataTypes.DOUBLE)),
                Field.of("m", DataTypes.map(DataTypes.INT, DataTypes.STRING)));

        assertThat(text(row, List.of(Rows.row(1.5, Double.NaN, null), Map.of(7, "x\n\u0001é"))))
                .isEqualTo("{\"a\\\"b\":[1.5,\"NaN\",null],\"m\":{\"7\":\"x\\n\\u0001é\"}}");
    }

    private static String text(DataType type, Object value) {
        return TextForm.format(type, Values.vector(type, Rows.row(value)), 0);
    }
}
