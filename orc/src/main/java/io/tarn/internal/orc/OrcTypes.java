package io.tarn.internal.orc;

import io.tarn.error.TarnException;
import io.tarn.internal.format.CollectionIds;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/** Translates between Tarn's types and ORC's. */
final class OrcTypes {
    private static final String ID_ATTRIBUTE = "paimon.id";

    private OrcTypes() {}

    static TypeDescription toOrc(RowType row) {
        TypeDescription struct = TypeDescription.createStruct();
        for (Field field : row.fields()) {
            struct.addField(field.name(), withId(field.id(), toOrc(field.type(), field.id(), 1)));
        }
        return struct;
    }

    private static TypeDescription toOrc(DataType type, int fieldId, int depth) {
        if (type instanceof ScalarType scalar) {
            return toOrc(scalar);
        }
        if (type instanceof RowType row) {
            return toOrc(row);
        }
        DataType item = type.children().get(0);
        int valueId = CollectionIds.ofValues(fieldId, depth);
        if (type instanceof ArrayType) {
            return TypeDescription.createList(withId(valueId, toOrc(item, fieldId, depth + 1)));
        }
        return TypeDescription.createMap(
                withId(
                        CollectionIds.ofKeys(fieldId, depth),
                        toOrc(item.children().get(0), fieldId, depth + 1)),
                withId(valueId, toOrc(item.children().get(1), fieldId, depth + 1)));
    }

    private static TypeDescription withId(int id, TypeDescription type) {
        return id == Field.NO_ID ? type : type.setAttribute(ID_ATTRIBUTE, Integer.toString(id));
    }

    private static TypeDescription toOrc(ScalarType type) {
        return switch (type.kind()) {
            case BOOLEAN -> TypeDescription.createBoolean();
            case TINYINT -> TypeDescription.createByte();
            case SMALLINT -> TypeDescription.createShort();
            case INT, TIME -> TypeDescription.createInt();
            case BIGINT -> TypeDescription.createLong();
            case FLOAT -> TypeDescription.createFloat();
            case DOUBLE -> TypeDescription.createDouble();
            case DECIMAL ->
                TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
            // ORC's char pads values and then drops their trailing spaces, which would change keys.
            case CHAR, VARCHAR ->
                type.precision() == ScalarType.UNBOUNDED
                        ? TypeDescription.createString()
                        : TypeDescription.createVarchar().withMaxLength(type.precision());
            case DATE -> TypeDescription.createDate();
            case TIMESTAMP -> TypeDescription.createTimestamp();
            case TIMESTAMP_LTZ -> TypeDescription.createTimestampInstant();
            default -> TypeDescription.createBinary();
        };
    }

    /** {@code column} is empty for the struct that is a file's row. */
    static DataType fromOrc(String column, TypeDescription type) {
        List<TypeDescription> children = type.getChildren();
        return switch (type.getCategory()) {
            case BOOLEAN -> DataTypes.BOOLEAN;
            case BYTE -> DataTypes.TINYINT;
            case SHORT -> DataTypes.SMALLINT;
            case INT -> DataTypes.INT;
            case LONG -> DataTypes.BIGINT;
            case FLOAT -> DataTypes.FLOAT;
            case DOUBLE -> DataTypes.DOUBLE;
            case DECIMAL -> DataTypes.decimal(type.getPrecision(), type.getScale());
            case CHAR -> DataTypes.character(type.getMaxLength());
            case VARCHAR -> DataTypes.varchar(type.getMaxLength());
            case STRING -> DataTypes.STRING;
            case BINARY -> DataTypes.BYTES;
            case DATE -> DataTypes.DATE;
            case TIMESTAMP -> DataTypes.timestamp(9);
            case TIMESTAMP_INSTANT -> DataTypes.timestampLtz(9);
            case LIST -> DataTypes.array(fromOrc(column, children.get(0)));
            case MAP -> DataTypes.map(fromOrc(column, children.get(0)), fromOrc(column, children.get(1)));
            case STRUCT ->
                RowType.of(IntStream.range(0, children.size())
                                .mapToObj(i -> Field.of(
                                        type.getFieldNames().get(i),
                                        fromOrc(
                                                path(
                                                        column,
                                                        type.getFieldNames().get(i)),
                                                children.get(i))))
                                .toList())
                        .withNullable(!column.isEmpty());
            default ->
                throw TarnException.unsupported("Column " + column + " is of ORC's type "
                        + type.getCategory().getName() + ", which no table can hold. Leave it out.");
        };
    }

    static String path(String column, String field) {
        return column.isEmpty() ? field : column + "." + field;
    }
}
