package io.tarn.data;

import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/**
 * Treats the exact scalar types (booleans, integers, decimals, dates and times) as counts of their layout's unit, so
 * that range checks and rounding are written once for all of them.
 */
public final class Units {
    private static final BigInteger NANOS_PER_MILLI = BigInteger.valueOf(1_000_000);
    static final int LAST_MILLI_OF_DAY = 86_399_999;

    private Units() {}

    /** A Java value as a count of the type's unit. It may have a fraction, or lie outside the type's range. */
    public static BigDecimal of(ScalarType type, Object value) {
        return switch (type.kind()) {
            case BOOLEAN -> Values.as(Boolean.class, type, value) ? BigDecimal.ONE : BigDecimal.ZERO;
            case DATE ->
                BigDecimal.valueOf(Values.as(LocalDate.class, type, value).toEpochDay());
            case TIME ->
                BigDecimal.valueOf(Values.as(LocalTime.class, type, value).toNanoOfDay(), 6);
            case TIMESTAMP ->
                ticks(type, Values.as(LocalDateTime.class, type, value).toInstant(ZoneOffset.UTC));
            case TIMESTAMP_LTZ -> ticks(type, Values.as(Instant.class, type, value));
            default -> number(type, Values.as(Number.class, type, value)).scaleByPowerOfTen(type.scale());
        };
    }

    public static BigInteger min(ScalarType type) {
        return switch (type.kind()) {
            case BOOLEAN, TIME -> BigInteger.ZERO;
            case DECIMAL -> max(type).negate();
            default -> max(type).not();
        };
    }

    public static BigInteger max(ScalarType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BigInteger.ONE;
            case TINYINT -> BigInteger.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigInteger.valueOf(Short.MAX_VALUE);
            case INT, DATE -> BigInteger.valueOf(Integer.MAX_VALUE);
            case TIME -> BigInteger.valueOf(LAST_MILLI_OF_DAY);
            case DECIMAL -> BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
            default ->
                BigInteger.valueOf(Long.MAX_VALUE)
                        .multiply(type.layout() == Layout.WIDE ? NANOS_PER_MILLI : BigInteger.ONE);
        };
    }

    /** Adds a count that lies within the type's range. */
    public static void add(VectorBuilder builder, ScalarType type, BigInteger count) {
        if (builder instanceof IntBuilder ints) {
            ints.add(count.intValueExact());
        } else if (builder instanceof LongBuilder longs) {
            longs.add(count.longValueExact());
        } else if (type.kind() == TypeKind.DECIMAL) {
            ((WideBuilder) builder).add(count);
        } else {
            BigInteger nanos = count.mod(NANOS_PER_MILLI);
            ((WideBuilder) builder)
                    .add(count.subtract(nanos).divide(NANOS_PER_MILLI).longValue(), nanos.longValue());
        }
    }

    static void addExact(VectorBuilder builder, ScalarType type, Object value) {
        if (value instanceof Integer number && type.kind() == TypeKind.INT) {
            ((IntBuilder) builder).add(number);
        } else if (value instanceof Long number && type.kind() == TypeKind.BIGINT) {
            ((LongBuilder) builder).add(number);
        } else {
            BigDecimal count = of(type, value);
            boolean inRange =
                    count.compareTo(new BigDecimal(min(type))) >= 0 && count.compareTo(new BigDecimal(max(type))) <= 0;
            int unusedDigits = type.kind().isTimestamp() ? type.tickDigits() - type.precision() : 0;
            if (!inRange || (count.signum() != 0 && count.stripTrailingZeros().scale() > -unusedDigits)) {
                throw Values.doesNotFit(type, value);
            }
            add(builder, type, count.toBigInteger());
        }
    }

    private static BigDecimal ticks(ScalarType type, Instant instant) {
        return BigDecimal.valueOf(instant.getEpochSecond())
                .add(BigDecimal.valueOf(instant.getNano(), 9))
                .scaleByPowerOfTen(type.tickDigits());
    }

    private static BigDecimal number(ScalarType type, Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof Double || number instanceof Float) {
            if (!Double.isFinite(number.doubleValue())) {
                throw Values.doesNotFit(type, number);
            }
            return new BigDecimal(number.toString());
        }
        return number instanceof BigInteger big ? new BigDecimal(big) : BigDecimal.valueOf(number.longValue());
    }
}
