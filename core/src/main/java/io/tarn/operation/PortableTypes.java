package io.tarn.operation;

import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.function.UnaryOperator;

/** Types on their way between a table and a file of someone else's. */
final class PortableTypes {
    private PortableTypes() {}

    /** Without NOT NULL, at any depth. */
    static DataType nullable(DataType type) {
        return map(type, part -> part.withNullable(true));
    }

    /** A field's id means something only within its table. */
    static RowType withoutIds(RowType columns) {
        return (RowType) map(columns, UnaryOperator.identity());
    }

    /** Avro's two kinds of timestamp mean the opposite in a table's data files. */
    static RowType forAvro(RowType columns) {
        return (RowType) map(columns, type -> switch (type.kind()) {
            case TIMESTAMP ->
                DataTypes.timestampLtz(((ScalarType) type).precision()).withNullable(type.nullable());
            case TIMESTAMP_LTZ ->
                DataTypes.timestamp(((ScalarType) type).precision()).withNullable(type.nullable());
            default -> type;
        });
    }

    private static DataType map(DataType type, UnaryOperator<DataType> change) {
        DataType mapped = type;
        if (type instanceof RowType row) {
            mapped = new RowType(
                    row.fields().stream()
                            .map(field -> Field.of(field.name(), map(field.type(), change)))
                            .toList(),
                    row.nullable());
        } else if (type instanceof ArrayType array) {
            mapped = new ArrayType(map(array.element(), change), array.nullable());
        } else if (type instanceof MapType map) {
            mapped = new MapType(map(map.key(), change), map(map.value(), change), map.nullable());
        } else if (type instanceof MultisetType set) {
            mapped = new MultisetType(map(set.element(), change), set.nullable());
        }
        return change.apply(mapped);
    }
}
