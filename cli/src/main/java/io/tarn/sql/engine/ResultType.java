package io.tarn.sql.engine;

import io.tarn.sql.parse.Cursor;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * How a DuckDB type comes back to Tarn with nothing lost: unsigned integers widen, and what has no counterpart is text.
 *
 * @param delivered the type of the values in a result
 * @param stored the type of a column that is made for them
 * @param needsCast whether DuckDB must convert the values first
 */
record ResultType(DataType delivered, DataType stored, boolean needsCast) {
    /** Reads DuckDB's name of a type. */
    static ResultType parse(String name) {
        return type(Cursor.over(name));
    }

    private static ResultType type(Cursor cursor) {
        ResultType type = plainType(cursor);
        while (cursor.accept("[")) {
            boolean fixedLength = !cursor.accept("]");
            if (fixedLength) {
                cursor.integer();
                cursor.expect("]");
            }
            type = new ResultType(
                    DataTypes.array(type.delivered), DataTypes.array(type.stored), type.needsCast || fixedLength);
        }
        return type;
    }

    private static ResultType plainType(Cursor cursor) {
        String name = cursor.next().upperCase();
        boolean zoned = cursor.accept("WITH", "TIME", "ZONE");
        return switch (name) {
            case "BOOLEAN" -> same(DataTypes.BOOLEAN);
            case "TINYINT" -> same(DataTypes.TINYINT);
            case "SMALLINT" -> same(DataTypes.SMALLINT);
            case "INTEGER" -> same(DataTypes.INT);
            case "BIGINT" -> same(DataTypes.BIGINT);
            case "FLOAT" -> same(DataTypes.FLOAT);
            case "DOUBLE" -> same(DataTypes.DOUBLE);
            case "VARCHAR" -> same(DataTypes.STRING);
            case "BLOB" -> same(DataTypes.BYTES);
            case "DATE" -> same(DataTypes.DATE);
            case "TIMESTAMP" -> same(zoned ? DataTypes.timestampLtz(6) : DataTypes.timestamp(6));
            case "TIMESTAMP_NS" -> same(DataTypes.timestamp(9));
            case "TIMESTAMPTZ_NS" -> same(DataTypes.timestampLtz(9));
            case "DECIMAL" -> {
                List<Integer> digits = cursor.list(cursor::integer);
                yield same(DataTypes.decimal(digits.get(0), digits.get(1)));
            }
            case "UTINYINT" -> cast(DataTypes.SMALLINT);
            case "USMALLINT" -> cast(DataTypes.INT);
            case "UINTEGER" -> cast(DataTypes.BIGINT);
            case "UBIGINT" -> cast(DataTypes.decimal(20, 0));
            case "HUGEINT", "UHUGEINT" -> cast(DataTypes.decimal(ScalarType.MAX_DECIMAL_DIGITS, 0));
            case "TIMESTAMP_S" -> new ResultType(DataTypes.timestamp(6), DataTypes.timestamp(0), true);
            case "TIMESTAMP_MS" -> new ResultType(DataTypes.timestamp(6), DataTypes.timestamp(3), true);
            // DuckDB's times are finer than the milliseconds that Tarn's hold.
            case "TIME", "TIME_NS" ->
                new ResultType(DataTypes.STRING, zoned ? DataTypes.STRING : DataTypes.time(3), true);
            case "MAP" -> map(cursor.list(() -> type(cursor)));
            case "STRUCT", "TUPLE" -> row(cursor, name.equals("STRUCT"));
            default -> {
                if (cursor.at("(")) {
                    cursor.list(cursor::expression);
                }
                yield cast(DataTypes.STRING);
            }
        };
    }

    private static ResultType map(List<ResultType> entry) {
        ResultType key = entry.get(0);
        ResultType value = entry.get(1);
        return new ResultType(
                DataTypes.map(key.delivered, value.delivered),
                DataTypes.map(key.stored, value.stored),
                key.needsCast || value.needsCast);
    }

    private static ResultType row(Cursor cursor, boolean named) {
        if (!cursor.at("(") || cursor.accept("(", ")")) {
            return cast(DataTypes.STRING);
        }
        List<Field> delivered = new ArrayList<>();
        List<Field> stored = new ArrayList<>();
        List<ResultType> members = cursor.list(() -> {
            String name = named ? cursor.next().value() : "_" + (stored.size() + 1);
            ResultType member = type(cursor);
            delivered.add(Field.of(name, member.delivered));
            stored.add(Field.of(name, member.stored));
            return member;
        });
        return new ResultType(
                RowType.of(delivered),
                RowType.of(stored),
                !named || members.stream().anyMatch(ResultType::needsCast));
    }

    private static ResultType same(DataType type) {
        return new ResultType(type, type, false);
    }

    private static ResultType cast(DataType type) {
        return new ResultType(type, type, true);
    }
}
