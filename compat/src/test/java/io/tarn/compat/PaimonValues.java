package io.tarn.compat;

import io.tarn.predicate.Predicate;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;

/** Converts between the Java objects that Tarn's rows hold and Paimon's internal values. */
final class PaimonValues {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private PaimonValues() {}

    static InternalRow toRow(RowType type, List<?> values) {
        return GenericRow.of(IntStream.range(0, values.size())
                .mapToObj(i -> toPaimon(type.getTypeAt(i), values.get(i)))
                .toArray());
    }

    static List<Object> fromRow(RowType type, InternalRow row) {
        return IntStream.range(0, type.getFieldCount())
                .mapToObj(i -> fromPaimon(
                        type.getTypeAt(i),
                        InternalRow.createFieldGetter(type.getTypeAt(i), i).getFieldOrNull(row)))
                .toList();
    }

    /** Converts the conditions that {@link Probes} makes. */
    static org.apache.paimon.predicate.Predicate predicate(RowType type, Predicate filter) {
        PredicateBuilder builder = new PredicateBuilder(type);
        if (filter instanceof Predicate.And and) {
            return PredicateBuilder.and(and.operands().stream()
                    .map(operand -> predicate(type, operand))
                    .toList());
        }
        if (filter instanceof Predicate.IsNull isNull) {
            return builder.isNull(builder.indexOf(isNull.column()));
        }
        Predicate.Comparison comparison = (Predicate.Comparison) filter;
        int column = builder.indexOf(comparison.column());
        Object literal = toPaimon(type.getTypeAt(column), comparison.literal());
        return switch (comparison.operator()) {
            case EQUAL -> builder.equal(column, literal);
            case NOT_EQUAL -> builder.notEqual(column, literal);
            case LESS -> builder.lessThan(column, literal);
            case LESS_OR_EQUAL -> builder.lessOrEqual(column, literal);
            case GREATER -> builder.greaterThan(column, literal);
            case GREATER_OR_EQUAL -> builder.greaterOrEqual(column, literal);
        };
    }

    private static Object toPaimon(DataType type, Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case CHAR, VARCHAR -> BinaryString.fromString((String) value);
            case DECIMAL ->
                Decimal.fromBigDecimal(
                        (BigDecimal) value, ((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
            case DATE -> (int) ((LocalDate) value).toEpochDay();
            case TIME_WITHOUT_TIME_ZONE -> (int) (((LocalTime) value).toNanoOfDay() / NANOS_PER_MILLI);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> Timestamp.fromLocalDateTime((LocalDateTime) value);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                Timestamp.fromLocalDateTime(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
            case ARRAY ->
                new GenericArray(((List<?>) value)
                        .stream()
                                .map(element -> toPaimon(((ArrayType) type).getElementType(), element))
                                .toArray());
            case MAP, MULTISET -> toMap(asMap(type), (Map<?, ?>) value);
            case ROW -> toRow((RowType) type, (List<?>) value);
            default -> value;
        };
    }

    private static Object fromPaimon(DataType type, Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case CHAR, VARCHAR -> value.toString();
            case DECIMAL -> ((Decimal) value).toBigDecimal();
            case DATE -> LocalDate.ofEpochDay((int) value);
            case TIME_WITHOUT_TIME_ZONE -> LocalTime.ofNanoOfDay((int) value * NANOS_PER_MILLI);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> ((Timestamp) value).toLocalDateTime();
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                ((Timestamp) value).toLocalDateTime().toInstant(ZoneOffset.UTC);
            case ARRAY -> fromArray(((ArrayType) type).getElementType(), (InternalArray) value);
            case MAP, MULTISET -> fromMap(asMap(type), (InternalMap) value);
            case ROW -> fromRow((RowType) type, (InternalRow) value);
            default -> value;
        };
    }

    private static MapType asMap(DataType type) {
        return type instanceof MultisetType multiset
                ? DataTypes.MAP(multiset.getElementType(), DataTypes.INT())
                : (MapType) type;
    }

    private static InternalMap toMap(MapType type, Map<?, ?> entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        entries.forEach(
                (key, value) -> map.put(toPaimon(type.getKeyType(), key), toPaimon(type.getValueType(), value)));
        return new GenericMap(map);
    }

    private static Map<Object, Object> fromMap(MapType type, InternalMap entries) {
        List<Object> keys = fromArray(type.getKeyType(), entries.keyArray());
        List<Object> values = fromArray(type.getValueType(), entries.valueArray());
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return map;
    }

    private static List<Object> fromArray(DataType elementType, InternalArray array) {
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(elementType);
        return IntStream.range(0, array.size())
                .mapToObj(i -> fromPaimon(elementType, getter.getElementOrNull(array, i)))
                .toList();
    }
}
