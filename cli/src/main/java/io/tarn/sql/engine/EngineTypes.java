package io.tarn.sql.engine;

import io.tarn.sql.parse.Quotes;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.stream.Collectors;

/** The DuckDB types in which a query sees Tarn's. */
final class EngineTypes {
    private EngineTypes() {}

    static String spell(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE, TIME ->
                type.kind().name();
            case INT -> "INTEGER";
            case DECIMAL -> "DECIMAL(" + ((ScalarType) type).precision() + "," + ((ScalarType) type).scale() + ")";
            case CHAR, VARCHAR -> "VARCHAR";
            case BINARY, VARBINARY -> "BLOB";
            case TIMESTAMP -> type.layout() == Layout.WIDE ? "TIMESTAMP_NS" : "TIMESTAMP";
            case TIMESTAMP_LTZ -> type.layout() == Layout.WIDE ? "TIMESTAMPTZ_NS" : "TIMESTAMP WITH TIME ZONE";
            case ARRAY -> spell(type.children().get(0)) + "[]";
            case MAP, MULTISET -> {
                List<DataType> entry = type.children().get(0).children();
                yield "MAP(" + spell(entry.get(0)) + ", " + spell(entry.get(1)) + ")";
            }
            case ROW ->
                ((RowType) type)
                        .fields().stream()
                                .map(field -> Quotes.name(field.name()) + " " + spell(field.type()))
                                .collect(Collectors.joining(", ", "STRUCT(", ")"));
        };
    }
}
