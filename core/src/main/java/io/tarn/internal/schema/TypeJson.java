package io.tarn.internal.schema;

import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Types and fields as a schema file spells them: a scalar as its SQL text, any other type as an object. */
public final class TypeJson {
    private static final String NOT_NULL = " NOT NULL";
    private static final String LOCAL_ZONE = " WITH LOCAL TIME ZONE";

    private TypeJson() {}

    public static List<Object> write(List<Field> fields) {
        List<Object> list = new ArrayList<>();
        for (Field field : fields) {
            Map<String, @Nullable Object> json = new LinkedHashMap<>();
            json.put("id", field.id());
            json.put("name", field.name());
            json.put("type", write(field.type()));
            json.put("description", field.description());
            json.put("defaultValue", field.defaultValue());
            list.add(json);
        }
        return list;
    }

    public static Object write(DataType type) {
        if (type instanceof ScalarType) {
            return type.toString();
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("type", type.kind().name() + (type.nullable() ? "" : NOT_NULL));
        if (type instanceof ArrayType array) {
            json.put("element", write(array.element()));
        } else if (type instanceof MultisetType multiset) {
            json.put("element", write(multiset.element()));
        } else if (type instanceof MapType map) {
            json.put("key", write(map.key()));
            json.put("value", write(map.value()));
        } else {
            json.put("fields", write(((RowType) type).fields()));
        }
        return json;
    }

    /** Reads the member {@code fields} of a schema or a row type. */
    public static RowType readFields(JsonObject owner) {
        List<Field> fields = new ArrayList<>();
        for (Object element : owner.list("fields")) {
            JsonObject json = JsonObject.of(element);
            String name = json.text("name");
            DataType type = read(name, json.value("type"));
            fields.add(new Field(
                    (int) json.number("id"), name, type, json.findText("description"), json.findText("defaultValue")));
        }
        return RowType.of(fields);
    }

    /** Reads a type; the column is named in an error. */
    public static DataType read(String column, Object tree) {
        String text = (tree instanceof String scalar
                        ? scalar
                        : JsonObject.of(tree).text("type"))
                .strip()
                .toUpperCase(Locale.ROOT);
        boolean nullable = !text.endsWith(NOT_NULL);
        String spelled = nullable ? text : text.substring(0, text.length() - NOT_NULL.length());
        DataType type = tree instanceof String ? scalar(spelled) : nested(column, spelled, JsonObject.of(tree));
        if (type == null) {
            throw TarnException.unsupported("The column '" + column + "' has the type " + spelled
                    + ", which Tarn does not support. Use Paimon for this table.");
        }
        return type.withNullable(nullable);
    }

    private static @Nullable DataType nested(String column, String spelled, JsonObject json) {
        // Some writers spell out the children here as well.
        return switch (spelled.split("<", -1)[0]) {
            case "ARRAY" -> DataTypes.array(read(column, json.value("element")));
            case "MULTISET" -> DataTypes.multiset(read(column, json.value("element")));
            case "MAP" -> DataTypes.map(read(column, json.value("key")), read(column, json.value("value")));
            case "ROW" -> readFields(json);
            default -> null;
        };
    }

    private static @Nullable DataType scalar(String spelled) {
        int open = spelled.indexOf('(');
        int close = spelled.indexOf(')');
        boolean sized = open >= 0 && close > open;
        String[] sizes = sized ? spelled.substring(open + 1, close).split(",", -1) : new String[0];
        return switch (sized ? spelled.substring(0, open) + spelled.substring(close + 1) : spelled) {
            case "BOOLEAN" -> DataTypes.BOOLEAN;
            case "TINYINT" -> DataTypes.TINYINT;
            case "SMALLINT" -> DataTypes.SMALLINT;
            case "INT", "INTEGER" -> DataTypes.INT;
            case "BIGINT" -> DataTypes.BIGINT;
            case "FLOAT" -> DataTypes.FLOAT;
            case "DOUBLE" -> DataTypes.DOUBLE;
            case "DECIMAL" -> DataTypes.decimal(size(sizes, 0, 10), size(sizes, 1, 0));
            case "CHAR" -> DataTypes.character(size(sizes, 0, 1));
            case "VARCHAR" -> DataTypes.varchar(size(sizes, 0, 1));
            case "STRING" -> DataTypes.STRING;
            case "BINARY" -> DataTypes.binary(size(sizes, 0, 1));
            case "VARBINARY" -> DataTypes.varbinary(size(sizes, 0, 1));
            case "BYTES" -> DataTypes.BYTES;
            case "DATE" -> DataTypes.DATE;
            case "TIME" -> DataTypes.time(size(sizes, 0, 0));
            case "TIMESTAMP" -> DataTypes.timestamp(size(sizes, 0, 6));
            case "TIMESTAMP" + LOCAL_ZONE, "TIMESTAMP_LTZ" -> DataTypes.timestampLtz(size(sizes, 0, 6));
            default -> null;
        };
    }

    private static int size(String[] sizes, int index, int ifAbsent) {
        return index < sizes.length ? Integer.parseInt(sizes[index].strip()) : ifAbsent;
    }
}
