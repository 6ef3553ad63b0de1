package io.tarn.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Units;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.textform.PowersOfTen;
import io.tarn.internal.textform.TextForm;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rarer changes of type, one value at a time. Compaction stores the results, so this is paid for a while only. */
final class ValueRetyping implements Cast {
    private final ScalarType from;
    private final ScalarType to;
    private final VectorBuilder converted;
    /** Paimon goes by the zone of the reading process. */
    private final ZoneId zone = ZoneId.systemDefault();

    ValueRetyping(ScalarType from, ScalarType to) {
        this.from = from;
        this.to = to;
        converted = VectorBuilder.of(to);
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        converted.clear();
        for (int row = 0; row < values.size(); row++) {
            Object value = Values.get(from, values, row);
            try {
                add(
                        value == null
                                ? null
                                : convert(from.kind().isText() ? PaimonText.parse((String) value, to) : value));
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
                byte[] text = TextForm.format(from, values, row).getBytes(UTF_8);
                throw new TarnException(
                        ErrorCode.INVALID_DATA,
                        placeOfRow.apply(row) + ": " + TextForm.quote(text, 0, text.length) + " cannot be read as "
                                + to.withNullable(true) + ". Use the type " + from.withNullable(true) + ".",
                        e);
            }
        }
        return converted.build();
    }

    private void add(@Nullable Object value) {
        if (value != null && to.kind().isTimestamp()) {
            // A time of day keeps its milliseconds even in a TIMESTAMP(0).
            Units.add(converted, to, Units.of(to, value).toBigIntegerExact());
        } else {
            Values.add(converted, to, value);
        }
    }

    private @Nullable Object convert(Object value) {
        return switch (to.kind()) {
            case BOOLEAN ->
                value instanceof Boolean ? value : (Object) (number(value).doubleValue() != 0);
            case TINYINT -> (Object) number(value).byteValue();
            case SMALLINT -> (Object) number(value).shortValue();
            case INT -> (Object) number(value).intValue();
            case BIGINT -> (Object) number(value).longValue();
            case FLOAT -> (Object) number(value).floatValue();
            case DOUBLE -> (Object) number(value).doubleValue();
            case DECIMAL -> decimal(number(value));
            case CHAR, VARCHAR -> value instanceof byte[] bytes ? new String(bytes, UTF_8) : text(value);
            case BINARY, VARBINARY -> binary(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value);
            case DATE -> wallClock(value).toLocalDate();
            case TIME -> wallClock(value).toLocalTime().truncatedTo(ChronoUnit.MILLIS);
            case TIMESTAMP -> value instanceof LocalTime ? wallClock(value) : cut(wallClock(value));
            case TIMESTAMP_LTZ -> instant(value);
            default -> throw new IllegalStateException(to + " is not a scalar");
        };
    }

    private static Number number(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (value instanceof LocalDateTime time) {
            return time.toEpochSecond(ZoneOffset.UTC);
        }
        return value instanceof Instant instant ? (Number) instant.getEpochSecond() : (Number) value;
    }

    private @Nullable BigDecimal decimal(Number number) {
        BigDecimal exact = number instanceof BigDecimal decimal
                ? decimal
                : from.kind().isFloatingPoint()
                        ? BigDecimal.valueOf(number.doubleValue())
                        : BigDecimal.valueOf(number.longValue());
        // Rescaling text such as 1e999999999 would take for ever.
        long wholeDigits = (long) exact.precision() - exact.scale();
        if (exact.signum() == 0 || wholeDigits < -to.scale()) {
            return BigDecimal.ZERO;
        }
        if (wholeDigits > to.precision()) {
            return null;
        }
        BigDecimal rounded = exact.setScale(to.scale(), RoundingMode.HALF_UP);
        return rounded.precision() > to.precision() ? null : rounded;
    }

    private String text(Object value) {
        String text = PaimonText.format(from, value instanceof Instant ? wallClock(value) : value);
        int length = text.codePointCount(0, text.length());
        if (length > to.precision()) {
            return text.substring(0, text.offsetByCodePoints(0, to.precision()));
        }
        return to.kind() == TypeKind.CHAR ? text + " ".repeat(to.precision() - length) : text;
    }

    private byte[] binary(byte[] bytes) {
        return to.kind() == TypeKind.BINARY || bytes.length > to.precision()
                ? Arrays.copyOf(bytes, to.precision())
                : bytes;
    }

    private LocalDateTime wallClock(Object value) {
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH);
        }
        return value instanceof Number seconds
                ? LocalDateTime.ofEpochSecond(seconds.longValue(), 0, ZoneOffset.UTC)
                : (LocalDateTime) value;
    }

    /** Paimon shifts a count of seconds towards the zone, a time of day not at all, and the rest from the zone. */
    private Instant instant(Object value) {
        if (value instanceof Instant instant) {
            return cut(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)).toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Number seconds) {
            return wallClock(Instant.ofEpochSecond(seconds.longValue())).toInstant(ZoneOffset.UTC);
        }
        return value instanceof LocalTime
                ? wallClock(value).toInstant(ZoneOffset.UTC)
                : cut(wallClock(value)).atZone(zone).toInstant();
    }

    private LocalDateTime cut(LocalDateTime time) {
        return time.minusNanos(time.toLocalTime().toNanoOfDay() % PowersOfTen.of(9 - to.precision()));
    }
}
