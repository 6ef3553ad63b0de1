package io.tarn.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts single values between vectors and Java objects.
 *
 * <p>The classes are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long}, {@code Float},
 * {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code LocalTime},
 * {@code LocalDateTime} (TIMESTAMP), {@code Instant} (local-zoned), {@code List} (ARRAY and ROW) and {@code Map} (MAP,
 * and MULTISET from element to count). An integer or decimal column takes any number that it holds exactly.
 */
public final class Values {
    private Values() {}

    public static @Nullable Object get(DataType type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Object) ((IntVector) vector).getBoolean(row);
            case TINYINT -> (Object) (byte) ((IntVector) vector).get(row);
            case SMALLINT -> (Object) (short) ((IntVector) vector).get(row);
            case INT -> (Object) ((IntVector) vector).get(row);
            case BIGINT -> (Object) ((LongVector) vector).get(row);
            case FLOAT -> (Object) ((IntVector) vector).getFloat(row);
            case DOUBLE -> (Object) ((LongVector) vector).getDouble(row);
            case DECIMAL ->
                vector instanceof WideVector wide
                        ? new BigDecimal(wide.getBigInteger(row), ((ScalarType) type).scale())
                        : BigDecimal.valueOf(((LongVector) vector).get(row), ((ScalarType) type).scale());
            case CHAR, VARCHAR -> ((BytesVector) vector).getString(row);
            case BINARY, VARBINARY -> ((BytesVector) vector).getBytes(row);
            case DATE -> LocalDate.ofEpochDay(((IntVector) vector).get(row));
            case TIME -> time(((IntVector) vector).get(row));
            case TIMESTAMP -> LocalDateTime.ofInstant(instant((ScalarType) type, vector, row), ZoneOffset.UTC);
            case TIMESTAMP_LTZ -> instant((ScalarType) type, vector, row);
            case ARRAY -> elements(type, (ListVector) vector, row);
            case MAP, MULTISET -> map(type, (ListVector) vector, row);
            case ROW -> row((RowType) type, ((RowVector) vector).fields(), row);
        };
    }

    private static LocalTime time(int millis) {
        if (millis < 0 || millis > Units.LAST_MILLI_OF_DAY) {
            throw TarnException.invalidData(
                    "A stored TIME of " + millis + " ms lies outside the day. Write the value again.");
        }
        return LocalTime.ofNanoOfDay(millis * 1_000_000L);
    }

    /** Adds a value, or refuses one that the type would change. Nullability is checked when a table is written. */
    public static void add(VectorBuilder builder, DataType type, @Nullable Object value) {
        if (value == null) {
            builder.addNull();
            return;
        }
        switch (type.kind()) {
            case FLOAT -> ((IntBuilder) builder).add(Float.floatToIntBits(toFloat(type, value)));
            case DOUBLE -> ((LongBuilder) builder).add(Double.doubleToLongBits(toDouble(type, value)));
            case CHAR, VARCHAR, BINARY, VARBINARY -> ((BytesBuilder) builder).add(bytes(type, value));
            case ARRAY -> addElements((ListBuilder) builder, type, as(Collection.class, type, value));
            case MAP, MULTISET -> addMap((ListBuilder) builder, type, as(Map.class, type, value));
            case ROW -> addRow((RowBuilder) builder, (RowType) type, as(List.class, type, value));
            default -> Units.addExact(builder, (ScalarType) type, value);
        }
    }

    /** A vector of the given values. */
    public static Vector vector(DataType type, Collection<?> values) {
        VectorBuilder builder = VectorBuilder.of(type);
        for (Object value : values) {
            add(builder, type, value);
        }
        return builder.build();
    }

    /** The bytes of a text or binary value. */
    public static byte[] bytes(DataType type, Object value) {
        return type.kind().isText() ? as(String.class, type, value).getBytes(UTF_8) : as(byte[].class, type, value);
    }

    /** The value of a number for a FLOAT or DOUBLE column. */
    public static double toDouble(DataType type, Object value) {
        return as(Number.class, type, value).doubleValue();
    }

    private static float toFloat(DataType type, Object value) {
        double wide = toDouble(type, value);
        if (Double.isFinite(wide) && Float.isInfinite((float) wide)) {
            throw doesNotFit(type, value);
        }
        return (float) wide;
    }

    static List<@Nullable Object> row(RowType type, List<Vector> fields, int row) {
        List<@Nullable Object> values = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            values.add(get(type.typeAt(i), fields.get(i), row));
        }
        return values;
    }

    static <T> T as(Class<T> expected, DataType type, Object value) {
        if (!expected.isInstance(value)) {
            throw TarnException.invalidData(type.withNullable(true) + " takes a " + expected.getSimpleName()
                    + ", not a " + value.getClass().getSimpleName() + ".");
        }
        return expected.cast(value);
    }

    static TarnException doesNotFit(DataType type, Object value) {
        return TarnException.invalidData(
                value + " does not fit " + type.withNullable(true) + ". Round the value or use a wider type.");
    }

    private static Instant instant(ScalarType type, Vector vector, int row) {
        if (vector instanceof WideVector wide) {
            return Instant.ofEpochMilli(wide.high()[row]).plusNanos(wide.low()[row]);
        }
        long ticks = ((LongVector) vector).get(row);
        return type.tickDigits() == 3
                ? Instant.ofEpochMilli(ticks)
                : Instant.ofEpochSecond(Math.floorDiv(ticks, 1_000_000), Math.floorMod(ticks, 1_000_000) * 1000L);
    }

    private static List<@Nullable Object> elements(DataType type, ListVector lists, int row) {
        DataType elementType = type.children().get(0);
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
            elements.add(get(elementType, lists.elements(), i));
        }
        return elements;
    }

    private static Map<@Nullable Object, @Nullable Object> map(DataType type, ListVector lists, int row) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object element : elements(type, lists, row)) {
            List<?> entry = (List<?>) requireNonNull(element);
            map.put(entry.get(0), entry.get(1));
        }
        return map;
    }

    private static void addElements(ListBuilder builder, DataType type, Collection<?> elements) {
        DataType elementType = type.children().get(0);
        for (Object element : elements) {
            add(builder.elements(), elementType, element);
        }
        builder.endRow();
    }

    private static void addMap(ListBuilder builder, DataType type, Map<?, ?> map) {
        List<List<?>> entries = new ArrayList<>(map.size());
        map.forEach((key, value) -> entries.add(Arrays.asList(key, value)));
        addElements(builder, type, entries);
    }

    private static void addRow(RowBuilder builder, RowType type, List<?> values) {
        if (values.size() != type.size()) {
            throw TarnException.invalidData(type + " takes " + type.size() + " values, not " + values.size() + ".");
        }
        for (int i = 0; i < type.size(); i++) {
            add(builder.field(i), type.typeAt(i), values.get(i));
        }
        builder.endRow();
    }
}
