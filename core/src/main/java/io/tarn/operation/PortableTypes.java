package io.tarn.operation;

import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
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

    /** Leaves fields nothing but their names and types. */
    private static DataType map(DataType type, UnaryOperator<DataType> change) {
        return type.transform(part -> change.apply(
                part instanceof RowType row
                        ? new RowType(
                                row.fields().stream()
                                        .map(field -> Field.of(field.name(), field.type()))
                                        .toList(),
                                row.nullable())
                        : part));
    }
}
