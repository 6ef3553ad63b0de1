package io.tarn.sql;

import io.tarn.internal.cast.ColumnDefault;
import io.tarn.internal.schema.TableType;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.sql.parse.Quotes;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the CREATE TABLE statement that makes a table like a given one. */
final class DefinitionText {
    private DefinitionText() {}

    static String of(TableName name, TableSchema schema) {
        List<String> elements = new ArrayList<>();
        for (Field column : schema.columns().fields()) {
            elements.add(field(column, " COMMENT "));
        }
        if (schema.hasPrimaryKey()) {
            elements.add("PRIMARY KEY " + names(schema.primaryKey()) + " NOT ENFORCED");
        }
        StringBuilder text = new StringBuilder(
                "CREATE TABLE " + Quotes.backQuoted(name.database()) + "." + Quotes.backQuoted(name.table())
                        + (TableType.of(schema.options()) == TableType.OBJECT ? "" : " " + block(elements)));
        String comment = schema.comment();
        if (comment != null) {
            text.append("\nCOMMENT ").append(Quotes.text(comment));
        }
        if (!schema.partitionKeys().isEmpty()) {
            text.append("\nPARTITIONED BY ").append(names(schema.partitionKeys()));
        }
        return text + withClause(schema.options()) + ";";
    }

    /** On a new line; empty if there are no options. */
    static String withClause(Map<String, String> options) {
        List<String> lines = new ArrayList<>();
        new TreeMap<>(options).forEach((key, value) -> lines.add(Quotes.text(key) + " = " + Quotes.text(value)));
        return lines.isEmpty() ? "" : "\nWITH " + block(lines);
    }

    private static String field(Field field, String beforeComment) {
        String description = field.description();

        return Quotes.backQuoted(field.name()) + " " + type(field.type())
                + defaultClause(field)
                + (description == null ? "" : beforeComment + Quotes.text(description));
    }

    private static String defaultClause(Field field) {
        String text = ColumnDefault.textOf(field);
        if (text == null) {
            return "";
        }
        boolean isBare = text.equals(field.defaultValue()) && text.matches("true|false|-?\\d+(\\.\\d+)?");
        return " DEFAULT " + (isBare ? text : Quotes.text(text));
    }

    /** A type's own spelling leaves out the comments of nested fields. */
    private static String type(DataType type) {
        String parts;
        if (type instanceof RowType row) {
            parts = row.fields().stream().map(field -> field(field, " ")).collect(Collectors.joining(", "));
        } else if (type instanceof MapType map) {
            parts = type(map.key()) + ", " + type(map.value());
        } else if (type instanceof MultisetType multiset) {
            parts = type(multiset.element());
        } else if (type instanceof ArrayType array) {
            parts = type(array.element());
        } else {
            return type.toString();
        }
        return type.kind() + "<" + parts + ">" + (type.nullable() ? "" : " NOT NULL");
    }

    private static String names(List<String> names) {
        return names.stream().map(Quotes::backQuoted).collect(Collectors.joining(", ", "(", ")"));
    }

    static String block(List<String> lines) {
        return "(\n  " + String.join(",\n  ", lines) + "\n)";
    }
}
