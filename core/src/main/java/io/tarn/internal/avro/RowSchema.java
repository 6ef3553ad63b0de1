package io.tarn.internal.avro;

import static io.tarn.internal.json.Json.object;

import io.tarn.internal.json.Json;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Spells a table's columns as an Avro schema. */
final class RowSchema {
    private int recordCount;

    private RowSchema() {}

    static String toJson(RowType columns) {
        return Json.text(new RowSchema().record(columns));
    }

    static Optional<String> objectionTo(Field field) {
        String name = field.name();
        if (name.isEmpty()
                || Character.isDigit(name.charAt(0))
                || !name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c))) {
            return Optional.of("a name in Avro is letters, digits and _, and starts with no digit");
        }
        return objectionTo(field.type());
    }

    private static Optional<String> objectionTo(DataType type) {
        if (type instanceof ScalarType scalar) {
            int digits = type.kind() == TypeKind.TIME ? 3 : type.kind().isTimestamp() ? 6 : Integer.MAX_VALUE;
            return scalar.precision() > digits
                    ? Optional.of("Avro keeps " + digits + " digits of a second in that type")
                    : Optional.empty();
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .flatMap(field -> objectionTo(field).stream())
                    .findFirst();
        }
        return objectionTo(type.children().get(0));
    }

    /** Whether a type is stored as an Avro map, whose keys are text, rather than as an array of entries. */
    private static boolean isTextMap(DataType type) {
        return type.kind() != TypeKind.ARRAY
                && type.children().get(0).children().get(0).kind().isText();
    }

    private Object record(RowType row) {
        String name = recordCount++ == 0 ? "record" : "record_" + recordCount;
        List<Object> fields = new ArrayList<>();
        for (Field field : row.fields()) {
            fields.add(object("name", field.name(), "type", optional(field.type())));
        }
        return object("type", "record", "name", name, "fields", fields);
    }

    private Object optional(DataType type) {
        return type.nullable() ? List.of("null", required(type)) : required(type);
    }

    private Object required(DataType type) {
        if (type instanceof ScalarType scalar) {
            return scalar(scalar);
        }
        if (type instanceof RowType row) {
            return record(row);
        }
        DataType item = type.children().get(0);
        if (isTextMap(type)) {
            return object("type", "map", "values", optional(item.children().get(1)));
        }
        return type instanceof ArrayType
                ? object("type", "array", "items", optional(item))
                : object("type", "array", "items", required(item), "logicalType", "map");
    }

    private static Object scalar(ScalarType type) {
        String unit = type.precision() <= 3 ? "millis" : "micros";
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case TINYINT, SMALLINT, INT -> "int";
            case BIGINT -> "long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case CHAR, VARCHAR -> "string";
            case DECIMAL ->
                object("type", "bytes", "logicalType", "decimal", "precision", type.precision(), "scale", type.scale());
            case DATE -> object("type", "int", "logicalType", "date");
            case TIME -> object("type", "int", "logicalType", "time-millis");
            // The table format has these two the other way round from Avro's own meaning.
            case TIMESTAMP -> object("type", "long", "logicalType", "timestamp-" + unit);
            case TIMESTAMP_LTZ -> object("type", "long", "logicalType", "local-timestamp-" + unit);
            default -> "bytes";
        };
    }
}
