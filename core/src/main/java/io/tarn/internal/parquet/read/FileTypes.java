package io.tarn.internal.parquet.read;

import io.tarn.storage.Location;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The Tarn type that holds a file's column without loss. */
final class FileTypes {
    private FileTypes() {}

    static DataType of(FileField field, Location file) {
        try {
            DataType type = switch (field.shape()) {
                case PRIMITIVE -> scalar(field);
                case GROUP -> row(field, file);
                case LIST -> DataTypes.array(of(field.children().get(0), file));
                case MAP -> {
                    List<FileField> entry = field.children().get(0).children();
                    yield DataTypes.map(of(entry.get(0), file), of(entry.get(1), file));
                }
            };
            boolean isList = field.shape() == FileField.Shape.LIST;
            return type.withNullable(field.element().repetition() == SchemaElement.OPTIONAL
                    || (!isList && field.annotation().kind() == Annotation.Kind.ALWAYS_NULL));
        } catch (ReadFailure e) {
            throw e.in(file, field.path());
        }
    }

    static RowType columns(FileField group, Location file) {
        List<Field> fields = new ArrayList<>();
        for (FileField member : group.children()) {
            fields.add(Field.of(member.name(), of(member, file)));
        }
        return RowType.of(fields);
    }

    private static RowType row(FileField group, Location file) {
        if (group.annotation().kind() != Annotation.Kind.NONE) {
            throw noCounterpart(group.annotation().kind() + " group");
        }
        if (group.members().isEmpty()) {
            throw noCounterpart("empty group");
        }
        return columns(group, file);
    }

    static ScalarType scalar(FileField field) {
        Annotation annotation = field.annotation();
        PhysicalType physical = field.physicalType();
        boolean isInteger = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean isBinary = physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        ScalarType type = switch (annotation.kind()) {
            case NONE, ALWAYS_NULL, BSON -> plain(field);
            case TEXT -> isBinary ? DataTypes.STRING : null;
            case UUID -> isBinary && field.valueBytes() == 16 ? DataTypes.STRING : null;
            case FLOAT16 -> isBinary && field.valueBytes() == 2 ? DataTypes.FLOAT : null;
            case DECIMAL -> isInteger || isBinary ? decimal(annotation) : null;
            case DATE -> physical == PhysicalType.INT32 ? DataTypes.DATE : null;
            case TIME -> isInteger ? DataTypes.time(3) : null;
            case TIMESTAMP -> physical == PhysicalType.INT64 ? DataTypes.timestamp(annotation.precision()) : null;
            case INSTANT -> physical == PhysicalType.INT64 ? DataTypes.timestampLtz(annotation.precision()) : null;
            case SIGNED, UNSIGNED -> isInteger ? integer(physical, annotation) : null;
            default -> null;
        };
        if (type == null) {
            throw noCounterpart(physical + " (" + annotation.kind() + ")");
        }
        return type;
    }

    private static ScalarType plain(FileField field) {
        return switch (field.physicalType()) {
            case BOOLEAN -> DataTypes.BOOLEAN;
            case INT32 -> DataTypes.INT;
            case INT64 -> DataTypes.BIGINT;
            case INT96 -> DataTypes.timestamp(9);
            case FLOAT -> DataTypes.FLOAT;
            case DOUBLE -> DataTypes.DOUBLE;
            case BYTE_ARRAY -> DataTypes.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> DataTypes.binary(field.valueBytes());
        };
    }

    private static ScalarType decimal(Annotation annotation) {
        int precision = annotation.precision();
        int scale = annotation.scale();
        if (precision < 1 || precision > ScalarType.MAX_DECIMAL_DIGITS || scale < 0 || scale > precision) {
            throw noCounterpart("DECIMAL(" + precision + ", " + scale + ")");
        }
        return DataTypes.decimal(precision, scale);
    }

    private static ScalarType integer(PhysicalType physical, Annotation annotation) {
        boolean isUnsigned = annotation.kind() == Annotation.Kind.UNSIGNED;
        if (physical == PhysicalType.INT64) {
            return isUnsigned ? DataTypes.decimal(20, 0) : DataTypes.BIGINT;
        }
        return switch (annotation.precision()) {
            case 8 -> isUnsigned ? DataTypes.SMALLINT : DataTypes.TINYINT;
            case 16 -> isUnsigned ? DataTypes.INT : DataTypes.SMALLINT;
            default -> isUnsigned ? DataTypes.BIGINT : DataTypes.INT;
        };
    }

    private static ReadFailure noCounterpart(String parquetType) {
        return ReadFailure.unsupported(
                "Parquet's " + parquetType + " has no counterpart in a table. Cast or drop the column first");
    }
}
