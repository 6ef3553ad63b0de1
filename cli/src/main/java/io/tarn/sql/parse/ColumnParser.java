package io.tarn.sql.parse;

import io.tarn.types.DataType;
import io.tarn.types.Field;
import org.jspecify.annotations.Nullable;

/** Parses what follows a column's name in CREATE TABLE and ALTER TABLE. */
final class ColumnParser {
    private ColumnParser() {}

    /** @param primaryKey parses the words PRIMARY KEY where they come next */
    static AlterAction.ColumnDefinition column(Cursor cursor, Name name, Runnable primaryKey) {
        if (cursor.at("AS")) {
            throw cursor.unsupported("A computed column");
        }
        DataType type = new TypeParser(cursor).type();
        String description = null;
        String defaultValue = null;
        boolean statesDefault = false;
        while (true) {
            if (cursor.at("PRIMARY")) {
                primaryKey.run();
            } else if (cursor.accept("NOT", "NULL")) {
                type = type.notNull();
            } else if (description == null && cursor.accept("COMMENT")) {
                description = cursor.string("a comment");
            } else if (!statesDefault && cursor.accept("DEFAULT")) {
                statesDefault = true;
                defaultValue = defaultValue(cursor);
            } else if (cursor.peek().isAny("METADATA", "UNIQUE", "CHECK", "REFERENCES", "COLLATE")) {
                throw cursor.unsupported(cursor.peek().upperCase() + " on a column");
            } else {
                return new AlterAction.ColumnDefinition(
                        name, new Field(Field.NO_ID, name.last(), type, description, defaultValue), statesDefault);
            }
        }
    }

    /** A constant, as a schema stores it: text within one pair of quotes, with nothing escaped. Null for NULL. */
    static @Nullable String defaultValue(Cursor cursor) {
        Token constant = cursor.constant("a constant as the default");
        if (constant == null) {
            return null;
        }
        return switch (constant.kind()) {
            case STRING -> "'" + constant.value() + "'";
            case NUMBER -> constant.value();
            default -> String.valueOf(constant.is("TRUE"));
        };
    }
}
