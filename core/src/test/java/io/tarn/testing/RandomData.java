package io.tarn.testing;

import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded values of any type, rich in repeats and edge cases. */
public final class RandomData {
    public static final List<ScalarType> SCALAR_TYPES = List.of(
            DataTypes.BOOLEAN,
            DataTypes.TINYINT,
            DataTypes.SMALLINT,
            DataTypes.INT,
            DataTypes.BIGINT,
            DataTypes.FLOAT,
            DataTypes.DOUBLE,
            DataTypes.decimal(7, 2),
            DataTypes.decimal(18, 4),
            DataTypes.decimal(22, 3),
            DataTypes.decimal(38, 10),
            DataTypes.character(4),
            DataTypes.varchar(12),
            DataTypes.STRING,
            DataTypes.binary(3),
            DataTypes.varbinary(12),
            DataTypes.BYTES,
            DataTypes.DATE,
            DataTypes.time(3),
            DataTypes.timestamp(0),
            DataTypes.timestamp(3),
            DataTypes.timestamp(6),
            DataTypes.timestamp(9),
            DataTypes.timestampLtz(3),
            DataTypes.timestampLtz(6),
            DataTypes.timestampLtz(9));

    public static final List<DataType> NESTED_TYPES = List.of(
            DataTypes.array(DataTypes.INT),
            DataTypes.array(DataTypes.array(DataTypes.STRING.notNull())),
            DataTypes.map(DataTypes.STRING, DataTypes.decimal(22, 3)),
            DataTypes.multiset(DataTypes.STRING),
            DataTypes.row(Field.of("a", DataTypes.BIGINT.notNull()), Field.of("b", DataTypes.array(DataTypes.DOUBLE))),
            DataTypes.map(
                    DataTypes.INT,
                    DataTypes.array(DataTypes.row(
                            Field.of("at", DataTypes.timestamp(6)), Field.of("flag", DataTypes.BOOLEAN)))));

    private static final int[] CODE_POINTS = {'a', 'b', 'z', 'A', '0', '/', 0xE9, 0x4E2D, 0xFF5E, 0x1F600};
    private static final double[] SPECIAL_NUMBERS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    private static final long SECONDS_IN_200_YEARS = 6_311_520_000L;

    private final Random random;
    private int codePointCount = CODE_POINTS.length;
    private boolean skipsLastSecondOf1969;

    public RandomData(long seed) {
        random = new Random(seed);
    }

    /** A column of each scalar and nested type, named c0, c1 and so on. */
    public static RowType allTypes() {
        List<Field> fields = new ArrayList<>();
        Stream.concat(SCALAR_TYPES.stream(), NESTED_TYPES.stream())
                .forEach(type -> fields.add(Field.of("c" + fields.size(), type)));
        return RowType.of(fields);
    }

    /** Leaves out the timestamps that ORC cannot hold. */
    public RandomData withoutLastSecondOf1969() {
        skipsLastSecondOf1969 = true;
        return this;
    }

    /** Makes text that has the same order in UTF-16 as in UTF-8. */
    public RandomData withoutEmoji() {
        codePointCount = CODE_POINTS.length - 1;
        return this;
    }

    public Random random() {
        return random;
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public List<List<Object>> rows(RowType type, int count) {
        return Stream.generate(() -> row(type)).limit(count).toList();
    }

    public List<Object> row(RowType type) {
        return type.children().stream().map(this::value).collect(Collectors.toCollection(ArrayList::new));
    }

    public Object value(DataType type) {
        if (type.nullable() && random.nextInt(6) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case ARRAY ->
                Stream.generate(() -> value(type.children().get(0)))
                        .limit(random.nextInt(4))
                        .toList();
            case MAP -> map(((MapType) type).key(), () -> value(((MapType) type).value()));
            case MULTISET -> map(((MultisetType) type).element(), () -> 1 + random.nextInt(3));
            case ROW -> row((RowType) type);
            default -> scalar((ScalarType) type);
        };
    }

    private Object scalar(ScalarType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (Object) random.nextBoolean();
            case TINYINT -> (Object) (byte) integer(8);
            case SMALLINT -> (Object) (short) integer(16);
            case INT -> (Object) (int) integer(32);
            case BIGINT -> (Object) integer(64);
            case FLOAT -> (Object) (float) number();
            case DOUBLE -> (Object) number();
            case DECIMAL -> decimal(type);
            case CHAR, VARCHAR -> text(length(type));
            case BINARY, VARBINARY -> bytes(length(type));
            case DATE -> LocalDate.ofEpochDay(integer(17));
            case TIME -> LocalTime.ofNanoOfDay(random.nextInt(86_400_000) * 1_000_000L);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(type), ZoneOffset.UTC);
            default -> instant(type);
        };
    }

    private long integer(int bits) {
        return switch (random.nextInt(8)) {
            case 0 -> Long.MIN_VALUE >> (64 - bits);
            case 1 -> Long.MAX_VALUE >> (64 - bits);
            case 2, 3, 4 -> random.nextInt(21) - 10;
            default -> random.nextLong() >> (64 - 1 - random.nextInt(bits));
        };
    }

    private double number() {
        return random.nextInt(10) == 0 ? SPECIAL_NUMBERS[random.nextInt(SPECIAL_NUMBERS.length)] : integer(40) / 8.0;
    }

    private BigDecimal decimal(ScalarType type) {
        BigInteger digits = new BigInteger(128, random).mod(BigInteger.TEN.pow(1 + random.nextInt(type.precision())));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    private int length(ScalarType type) {
        if (type.kind() == TypeKind.CHAR || type.kind() == TypeKind.BINARY) {
            return type.precision();
        }
        return Math.min(type.precision(), random.nextInt(random.nextBoolean() ? 3 : 40));
    }

    private String text(int length) {
        int[] points =
                random.ints(length, 0, codePointCount).map(i -> CODE_POINTS[i]).toArray();
        return new String(points, 0, length);
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (random.nextBoolean() ? random.nextInt(3) - 1 : random.nextInt());
        }
        return bytes;
    }

    private Instant instant(ScalarType type) {
        int step = (int) Math.pow(10, 9 - type.precision());
        long second = integer(40) % SECONDS_IN_200_YEARS;
        return Instant.ofEpochSecond(
                second == -1 && skipsLastSecondOf1969 ? -2 : second,
                random.nextInt(1_000_000_000) / step * (long) step);
    }

    private Map<Object, Object> map(DataType keyType, Supplier<Object> values) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            map.put(value(keyType.notNull()), values.get());
        }
        return map;
    }
}
