package io.tarn.sql.parse;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;

/** Parses a type in Flink's spelling, with Flink's defaults, except that VARCHAR and VARBINARY alone are unbounded. */
final class TypeParser {
    private static final List<String> NAMES = List.of(("STRING INT BIGINT DOUBLE DECIMAL BOOLEAN DATE TIMESTAMP"
                    + " TIMESTAMP_LTZ ARRAY MAP ROW MULTISET TINYINT SMALLINT INTEGER FLOAT CHAR VARCHAR BINARY"
                    + " VARBINARY BYTES TIME")
            .split(" "));

    private final Cursor cursor;
    private int depth;

    TypeParser(Cursor cursor) {
        this.cursor = cursor;
    }

    DataType type() {
        int outerDepth = depth;
        deepen();
        DataType type = withNullability(plainType());
        while (cursor.peek().isAny("ARRAY", "MULTISET")) {
            deepen();
            type = withNullability(cursor.next().is("ARRAY") ? DataTypes.array(type) : DataTypes.multiset(type));
        }
        depth = outerDepth;
        return type;
    }

    private void deepen() {
        Script.checkDepth(cursor.source(), cursor.peek(), ++depth);
    }

    private DataType withNullability(DataType type) {
        return cursor.accept("NULL") ? type : type.withNullable(!cursor.accept("NOT", "NULL"));
    }

    private DataType plainType() {
        if (cursor.peek().kind() != Token.Kind.WORD) {
            throw cursor.expected("a type");
        }
        Token name = cursor.next();
        try {
            return named(name);
        } catch (TarnException e) {
            throw cursor.source().locate(name.start(), e);
        }
    }

    private DataType named(Token name) {
        return switch (name.upperCase()) {
            case "BOOLEAN", "BOOL" -> DataTypes.BOOLEAN;
            case "TINYINT" -> DataTypes.TINYINT;
            case "SMALLINT" -> DataTypes.SMALLINT;
            case "INT", "INTEGER" -> DataTypes.INT;
            case "BIGINT" -> DataTypes.BIGINT;
            case "FLOAT", "REAL" -> DataTypes.FLOAT;
            case "DOUBLE" -> {
                cursor.accept("PRECISION");
                yield DataTypes.DOUBLE;
            }
            case "DECIMAL", "DEC", "NUMERIC" -> decimal();
            case "STRING", "TEXT" -> DataTypes.STRING;
            case "CHAR", "CHARACTER" -> DataTypes.character(size(1));
            case "VARCHAR" -> DataTypes.varchar(size(ScalarType.UNBOUNDED));
            case "BYTES" -> DataTypes.BYTES;
            case "BINARY" -> DataTypes.binary(size(1));
            case "VARBINARY" -> DataTypes.varbinary(size(ScalarType.UNBOUNDED));
            case "DATE" -> DataTypes.DATE;
            case "TIME" -> withoutZone(DataTypes.time(size(0)));
            case "TIMESTAMP" -> timestamp(size(6));
            case "TIMESTAMP_LTZ" -> DataTypes.timestampLtz(size(6));
            case "ARRAY" -> DataTypes.array(between("<", ">"));
            case "MULTISET" -> DataTypes.multiset(between("<", ">"));
            case "MAP" -> map();
            case "ROW" -> row();
            case "BLOB", "VARIANT", "VECTOR", "INTERVAL", "RAW" ->
                throw TarnException.unsupported("The column type " + name.upperCase() + " is not supported.");
            default ->
                throw TarnException.invalidArgument(
                        "There is no type '" + name.value() + "'." + Suggestions.hint(name.value(), NAMES));
        };
    }

    private int size(int standard) {
        if (!cursor.accept("(")) {
            return standard;
        }
        int size = cursor.integer();
        cursor.expect(")");
        return size;
    }

    private DataType decimal() {
        if (!cursor.accept("(")) {
            return DataTypes.decimal(10, 0);
        }
        int precision = cursor.integer();
        int scale = cursor.accept(",") ? cursor.integer() : 0;
        cursor.expect(")");
        return DataTypes.decimal(precision, scale);
    }

    private DataType timestamp(int precision) {
        return cursor.accept("WITH", "LOCAL", "TIME", "ZONE")
                ? DataTypes.timestampLtz(precision)
                : withoutZone(DataTypes.timestamp(precision));
    }

    private DataType withoutZone(DataType type) {
        if (cursor.at("WITH", "TIME", "ZONE")) {
            throw TarnException.unsupported("A column cannot keep a time zone. TIMESTAMP_LTZ holds an instant.");
        }
        cursor.accept("WITHOUT", "TIME", "ZONE");
        return type;
    }

    private DataType between(String before, String after) {
        cursor.expect(before);
        DataType type = type();
        cursor.expect(after);
        return type;
    }

    private DataType map() {
        DataType key = between("<", ",");
        DataType value = type();
        cursor.expect(">");
        return DataTypes.map(key, value);
    }

    private DataType row() {
        if (cursor.at("(")) {
            return RowType.of(cursor.list(this::field));
        }
        cursor.expect("<");
        List<Field> fields = cursor.separated(this::field, ",");
        cursor.expect(">");
        return RowType.of(fields);
    }

    private Field field() {
        String name = cursor.identifier("a field name");
        DataType type = type();
        boolean described = cursor.accept("COMMENT") || cursor.peek().kind() == Token.Kind.STRING;
        return new Field(Field.NO_ID, name, type, described ? cursor.string("a comment") : null, null);
    }
}
