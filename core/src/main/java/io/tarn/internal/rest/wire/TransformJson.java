package io.tarn.internal.rest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Values;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.Transform;
import io.tarn.internal.schema.TypeJson;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads transforms and literals. Fields are found by name, and have the table's types whatever the JSON says. */
record TransformJson(RowType columns) {
    private static final DataType TEXT = DataTypes.STRING;
    private static final DataType INT = DataTypes.INT;
    private static final DataType DATE = DataTypes.DATE;

    /** Of anything but text. Parsing a decimal takes time by the square of its length. */
    private static final int MAX_LITERAL_LENGTH = 1200;

    /** The arguments of one call. */
    private record Arguments(List<Object> values) {
        String text(int index) {
            return (String) values.get(index);
        }

        long number(int index) {
            return ((Number) values.get(index)).longValue();
        }

        long number(int index, long ifAbsent) {
            return index < values.size() ? number(index) : ifAbsent;
        }

        LocalDate date(int index) {
            return (LocalDate) values.get(index);
        }
    }

    Transform read(JsonObject json) {
        String name = json.text("name");
        return switch (name) {
            case "NULL" -> Transform.constant(TEXT, null);
            case "FIELD_REF" -> field(json.object("fieldRef"));
            case "CAST" -> field(json.object("fieldRef")).castTo(TypeJson.read("of a cast", json.value("type")));
            case "NESTED_FIELD_REF" -> nested(field(json.object("fieldRef")), json.texts("path"));
            case "YEAR" -> part(json, LocalDateTime::getYear);
            case "QUARTER" -> part(json, time -> time.get(IsoFields.QUARTER_OF_YEAR));
            case "MONTH" -> part(json, LocalDateTime::getMonthValue);
            case "WEEK" -> part(json, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "DAY" -> part(json, LocalDateTime::getDayOfMonth);
            case "HOUR" -> part(json, LocalDateTime::getHour);
            case "MINUTE" -> part(json, LocalDateTime::getMinute);
            case "SECOND" -> part(json, LocalDateTime::getSecond);
            case "WEEKDAY" -> part(json, time -> time.getDayOfWeek().getValue() - 1);
            case "DAY_OF_WEEK" -> part(json, time -> time.getDayOfWeek().getValue() % 7 + 1);
            case "ISO_DAY_OF_WEEK" -> part(json, time -> time.getDayOfWeek().getValue());
            case "DAY_OF_YEAR" -> part(json, LocalDateTime::getDayOfYear);
            case "YEAR_OF_WEEK" -> part(json, time -> time.get(IsoFields.WEEK_BASED_YEAR));
            case "CONCAT" -> Transform.strict(TEXT, texts(json, 1), parts -> join("", parts));
            case "CONCAT_WS" ->
                Transform.lenient(
                        TEXT,
                        texts(json, 1),
                        parts -> parts.get(0) == null
                                ? null
                                : join((String) parts.get(0), parts.subList(1, parts.size())));
            case "UPPER" -> call(json, TEXT, 1, List.of(TEXT), in -> in.text(0).toUpperCase(Locale.ROOT));
            case "LOWER" -> call(json, TEXT, 1, List.of(TEXT), in -> in.text(0).toLowerCase(Locale.ROOT));
            case "LENGTH" -> call(json, INT, 1, List.of(TEXT), in -> TextFunctions.length(in.text(0)));
            case "BIT_LENGTH" ->
                call(json, INT, 1, List.of(TEXT), in -> 8 * in.text(0).getBytes(UTF_8).length);
            case "SUBSTRING" ->
                call(
                        json,
                        TEXT,
                        2,
                        List.of(TEXT, INT, INT),
                        in -> TextFunctions.substring(in.text(0), in.number(1), in.number(2, Integer.MAX_VALUE)));
            case "TRANSLATE" ->
                call(
                        json,
                        TEXT,
                        3,
                        List.of(TEXT, TEXT, TEXT),
                        in -> TextFunctions.translate(in.text(0), in.text(1), in.text(2)));
            case "OVERLAY" ->
                call(
                        json,
                        TEXT,
                        3,
                        List.of(TEXT, TEXT, INT, INT),
                        in -> TextFunctions.overlay(in.text(0), in.text(1), in.number(2), in.number(3, -1)));
            case "TRIM" -> {
                String side = oneOf(json, "trimFlag", List.of("LEADING", "TRAILING", "BOTH"));
                yield call(
                        json,
                        TEXT,
                        1,
                        List.of(TEXT, TEXT),
                        in -> TextFunctions.trim(in.text(0), in.values().size() == 1 ? " " : in.text(1), side));
            }
            case "PAD" -> {
                String side = oneOf(json, "direction", List.of("LEFT", "RIGHT"));
                yield call(
                        json,
                        TEXT,
                        3,
                        List.of(TEXT, INT, TEXT),
                        in -> TextFunctions.pad(in.text(0), in.number(1), in.text(2), side));
            }
            case "DATE_ADD" ->
                call(json, DATE, 2, List.of(DATE, INT), in -> in.date(0).plusDays(in.number(1)));
            case "DATE_DIFF" ->
                call(json, INT, 2, List.of(DATE, DATE), in -> ChronoUnit.DAYS.between(in.date(1), in.date(0)));
            case "DATE_TRUNC" -> call(json, DATE, 2, List.of(DATE, TEXT), in -> truncated(in.date(0), in.text(1)));
            default -> throw TarnException.unsupported("Tarn does not know the transform '" + name + "'.");
        };
    }

    /** A literal as {@link Values} would give it, except that a number may be of a wider class. */
    static @Nullable Object literal(DataType type, @Nullable Object json) {
        if (json == null) {
            return null;
        }
        String text = json.toString();
        if (type.kind().isText() ? !(json instanceof String) : json instanceof Map || json instanceof List) {
            throw new IllegalArgumentException("a literal is not of the type " + type.withNullable(true));
        }
        if (!type.kind().isText() && text.length() > MAX_LITERAL_LENGTH) {
            throw new IllegalArgumentException("a literal is too long for the type " + type.withNullable(true));
        }
        return switch (type.kind()) {
            case CHAR, VARCHAR -> text;
            case BOOLEAN -> Boolean.valueOf(oneOf("a BOOLEAN", text, List.of("true", "false")));
            case TINYINT, SMALLINT, INT, BIGINT -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case DATE -> json instanceof Long days ? LocalDate.ofEpochDay(days) : LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case TIMESTAMP_LTZ -> Instant.parse(text);
            default -> throw TarnException.unsupported("A value of the type " + type.kind() + " cannot be compared.");
        };
    }

    private Transform field(JsonObject reference) {
        return Transform.column(columns.field(columns.indexOf(reference.text("name"))));
    }

    private static Transform nested(Transform outer, List<String> path) {
        Transform value = outer;
        for (String step : path) {
            if (!(value.type() instanceof RowType row)) {
                throw new IllegalArgumentException("the path to '" + step + "' does not lead through ROWs");
            }
            int index = row.indexOf(step);
            value = Transform.strict(row.typeAt(index), List.of(value), rows -> ((List<?>) rows.get(0)).get(index));
        }
        return value;
    }

    private Transform part(JsonObject json, ToIntFunction<LocalDateTime> part) {
        Transform time = field(json.object("fieldRef"));
        if (time.type().kind() != TypeKind.DATE && time.type().kind() != TypeKind.TIMESTAMP) {
            throw new IllegalArgumentException(json.text("name") + " takes a DATE or a TIMESTAMP");
        }
        return Transform.strict(
                INT,
                List.of(time),
                values -> part.applyAsInt(
                        values.get(0) instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) values.get(0)));
    }

    private Transform call(
            JsonObject json,
            DataType result,
            int required,
            List<DataType> parameters,
            Function<Arguments, @Nullable Object> function) {
        return Transform.strict(
                result, inputs(json, required, parameters), values -> function.apply(new Arguments(values)));
    }

    private List<Transform> texts(JsonObject json, int required) {
        return inputs(json, required, Collections.nCopies(json.list("inputs").size(), TEXT));
    }

    private List<Transform> inputs(JsonObject json, int required, List<DataType> parameters) {
        List<?> given = json.list("inputs");
        if (given.size() < required || given.size() > parameters.size()) {
            throw new IllegalArgumentException(json.text("name") + " cannot take " + given.size() + " inputs");
        }
        List<Transform> inputs = new ArrayList<>();
        for (Object tree : given) {
            DataType expected = parameters.get(inputs.size());
            Transform input = tree instanceof Map
                    ? field(JsonObject.of(tree))
                    : Transform.constant(expected, literal(expected, tree));
            TypeKind kind = input.type().kind();
            if (kind != expected.kind()
                    && !(expected.kind().isText()
                            ? kind.isText()
                            : expected.kind().isInteger() && kind.isInteger())) {
                throw new IllegalArgumentException(
                        json.text("name") + " takes " + expected + " as input " + (inputs.size() + 1));
            }
            inputs.add(input);
        }
        return inputs;
    }

    private static String join(String separator, List<Object> parts) {
        return parts.stream().filter(Objects::nonNull).map(String.class::cast).collect(Collectors.joining(separator));
    }

    private static @Nullable LocalDate truncated(LocalDate date, String unit) {
        return switch (unit.toUpperCase(Locale.ROOT)) {
            case "YEAR", "YYYY", "YY" -> date.withDayOfYear(1);
            case "QUARTER" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
            case "MONTH", "MON", "MM" -> date.withDayOfMonth(1);
            case "WEEK" -> date.with(DayOfWeek.MONDAY);
            default -> null;
        };
    }

    private static String oneOf(JsonObject json, String member, List<String> choices) {
        return oneOf("'" + member + "'", json.text(member), choices);
    }

    private static String oneOf(String what, String value, List<String> choices) {
        if (!choices.contains(value)) {
            throw new IllegalArgumentException(what + " is not one of " + String.join(", ", choices));
        }
        return value;
    }
}
