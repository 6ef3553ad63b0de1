package io.tarn.internal.hive;

import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.jspecify.annotations.Nullable;

/** Columns as Paimon spells them for Hive. */
final class HiveTypes {
    static final String LOCAL_TIMESTAMP = "timestamp with local time zone";

    private static final int MAX_CHAR = 255;
    private static final int MAX_VARCHAR = 65_535;
    private static final int MAX_COMMENT = 255;

    /** An engine with Hive 2's classes cannot parse the type that Hive 3 added, even in a table that it only lists. */
    private static final boolean HAS_HIVE_3 = FieldSchema.class.getResource("Catalog.class") != null;

    private HiveTypes() {}

    static List<FieldSchema> columns(List<Field> fields) {
        return fields.stream()
                .map(field -> new FieldSchema(field.name(), spell(field.type()), comment(field.description())))
                .toList();
    }

    static String spell(DataType type) {
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> field.name() + ":" + spell(field.type()))
                    .collect(Collectors.joining(",", "struct<", ">"));
        }
        if (type instanceof ArrayType array) {
            return "array<" + spell(array.element()) + ">";
        }
        if (type instanceof MapType map) {
            return "map<" + spell(map.key()) + "," + spell(map.value()) + ">";
        }
        return type instanceof MultisetType multiset ? spell(multiset.asMap()) : spellScalar((ScalarType) type);
    }

    private static String spellScalar(ScalarType type) {
        return switch (type.kind()) {
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case CHAR -> type.precision() <= MAX_CHAR ? "char(" + type.precision() + ")" : "string";
            case VARCHAR -> type.precision() <= MAX_VARCHAR ? "varchar(" + type.precision() + ")" : "string";
            case BINARY, VARBINARY -> "binary";
            case TIME -> "string";
            case TIMESTAMP_LTZ -> HAS_HIVE_3 ? LOCAL_TIMESTAMP : "timestamp";
            default -> HiveNames.fold(type.kind().name());
        };
    }

    private static @Nullable String comment(@Nullable String text) {
        if (text == null) {
            return null;
        }
        String line = text.replace('\n', ' ').replace('\r', ' ');
        return line.length() <= MAX_COMMENT ? line : line.substring(0, MAX_COMMENT - "...".length()) + "...";
    }
}
