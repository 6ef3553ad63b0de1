package io.tarn.internal.filter;

import io.tarn.data.BytesBuilder;
import io.tarn.data.Units;
import io.tarn.data.Values;
import io.tarn.data.VectorBuilder;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** The ordered values of a scalar type, as far as turning literals into boundaries needs them. */
abstract sealed class Domain<T> {
    final ScalarType type;
    final Comparator<T> order;

    private Domain(ScalarType type, Comparator<T> order) {
        this.type = type;
        this.order = order;
    }

    static Domain<?> of(ScalarType type) {
        if (type.kind().isFloatingPoint()) {
            return new FloatingPoint(type);
        }
        return type.layout() == Layout.BYTES ? new Bytes(type) : new Exact(type);
    }

    /** The least value that is not below the literal, if there is one. */
    abstract Optional<T> ceiling(Object literal);

    /** The least value that is above the literal, if there is one. */
    abstract Optional<T> higher(Object literal);

    abstract void add(VectorBuilder builder, T value);

    private static final class Exact extends Domain<BigInteger> {
        private final BigDecimal min;
        private final BigDecimal max;

        Exact(ScalarType type) {
            super(type, Comparator.naturalOrder());
            min = new BigDecimal(Units.min(type));
            max = new BigDecimal(Units.max(type));
        }

        @Override
        Optional<BigInteger> ceiling(Object literal) {
            return within(clamped(literal).setScale(0, RoundingMode.CEILING));
        }

        @Override
        Optional<BigInteger> higher(Object literal) {
            return within(clamped(literal).setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE));
        }

        /** Brings an extreme literal next to the range, where rounding it is cheap. */
        private BigDecimal clamped(Object literal) {
            BigDecimal below = min.subtract(BigDecimal.ONE);
            BigDecimal above = max.add(BigDecimal.ONE);
            if ((literal instanceof Double || literal instanceof Float)
                    && !Double.isFinite(((Number) literal).doubleValue())) {
                return ((Number) literal).doubleValue() < 0 ? below : above;
            }
            BigDecimal count = Units.of(type, literal).max(below).min(above);
            return count.abs().compareTo(BigDecimal.ONE) < 0 ? BigDecimal.valueOf(count.signum(), 1) : count;
        }

        private Optional<BigInteger> within(BigDecimal count) {
            return count.compareTo(max) > 0
                    ? Optional.empty()
                    : Optional.of(count.max(min).toBigInteger());
        }

        @Override
        void add(VectorBuilder builder, BigInteger value) {
            Units.add(builder, type, value);
        }
    }

    private static final class FloatingPoint extends Domain<Double> {
        FloatingPoint(ScalarType type) {
            super(type, Comparator.naturalOrder());
        }

        @Override
        Optional<Double> ceiling(Object literal) {
            double value = Values.toDouble(type, literal);
            double nearest = type.kind() == TypeKind.FLOAT ? (float) value : value;
            double ceiling = nearest < value ? next(nearest) : nearest;
            return Optional.of(ceiling == 0 ? -0.0 : ceiling);
        }

        @Override
        Optional<Double> higher(Object literal) {
            double value = Values.toDouble(type, literal);
            if (Double.isNaN(value)) {
                return Optional.empty();
            }
            return ceiling(literal).map(ceiling -> ceiling > value ? ceiling : next(ceiling));
        }

        private double next(double value) {
            if (value == Double.POSITIVE_INFINITY) {
                return Double.NaN;
            }
            return type.kind() == TypeKind.FLOAT ? Math.nextUp((float) value) : Math.nextUp(value);
        }

        @Override
        void add(VectorBuilder builder, Double value) {
            Values.add(builder, type, value);
        }
    }

    static final class Bytes extends Domain<byte[]> {
        Bytes(ScalarType type) {
            super(type, Arrays::compareUnsigned);
        }

        @Override
        Optional<byte[]> ceiling(Object literal) {
            return Optional.of(Values.bytes(type, literal));
        }

        @Override
        Optional<byte[]> higher(Object literal) {
            return ceiling(literal).map(bytes -> Arrays.copyOf(bytes, bytes.length + 1));
        }

        /** The least value above all that start with a text. No UTF-8 byte is 0xFF, so the last can be raised. */
        Optional<byte[]> afterPrefix(String prefix) {
            return ceiling(prefix).filter(bytes -> bytes.length > 0).map(bytes -> {
                bytes[bytes.length - 1]++;
                return bytes;
            });
        }

        @Override
        void add(VectorBuilder builder, byte[] value) {
            ((BytesBuilder) builder).add(value);
        }
    }
}
