package io.tarn.sql.parse;

import io.tarn.internal.schema.TableType;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses what follows the words CREATE TABLE. */
final class TableParser {
    private final Cursor cursor;
    private final List<Field> columns = new ArrayList<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private List<Name> primaryKey = List.of();
    private List<Name> partitionKeys = List.of();
    private @Nullable String comment;

    TableParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Statement createTable() {
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        Name name = cursor.dottedName("a table name");
        if (cursor.accept("(")) {
            do {
                element();
            } while (cursor.accept(","));
            if (!cursor.accept(")")) {
                throw cursor.expected("',' or ')'");
            }
        }
        while (!cursor.atEnd() && !cursor.at("AS")) {
            clause();
        }
        if (columns.isEmpty() && !cursor.at("AS") && TableType.of(options) != TableType.OBJECT) {
            throw cursor.expected("columns, or AS and a query");
        }
        if (!columns.isEmpty() && cursor.at("AS")) {
            throw cursor.unsupported("CREATE TABLE with both column types and a query");
        }
        Fragment query = cursor.accept("AS") ? StatementParser.query(cursor) : null;
        return new Statement.CreateTable(
                name, ifNotExists, columns, primaryKey, partitionKeys, options, comment, query);
    }

    private void element() {
        if (cursor.at("WATERMARK", "FOR")
                || cursor.at("FOREIGN", "KEY")
                || cursor.at("UNIQUE", "(")
                || cursor.at("CHECK", "(")) {
            throw cursor.unsupported(cursor.peek().upperCase());
        }
        if (cursor.accept("CONSTRAINT")) {
            cursor.identifier("a constraint name");
        } else if (!cursor.at("PRIMARY", "KEY")) {
            column();
            return;
        }
        primaryKey(() -> cursor.list(this::columnName));
    }

    private void column() {
        Name name = columnName();
        columns.add(ColumnParser.column(cursor, name, () -> primaryKey(() -> List.of(name)))
                .field());
    }

    private void primaryKey(Supplier<List<Name>> names) {
        if (!primaryKey.isEmpty()) {
            throw cursor.source()
                    .error(cursor.peek().start(), "A table has one primary key. List its columns: PRIMARY KEY (a, b).");
        }
        cursor.expect("PRIMARY", "KEY");
        primaryKey = names.get();
        cursor.accept("NOT", "ENFORCED");
    }

    private void clause() {
        if (comment == null && cursor.accept("COMMENT")) {
            comment = cursor.string("a comment");
        } else if (partitionKeys.isEmpty() && cursor.accept("PARTITIONED")) {
            cursor.expect("BY");
            partitionKeys = cursor.list(this::columnName);
        } else if (cursor.accept("WITH")) {
            if (!cursor.accept("(", ")")) {
                cursor.list(() -> cursor.option(options));
            }
        } else if (cursor.peek().isAny("LIKE", "DISTRIBUTED")) {
            throw cursor.unsupported("CREATE TABLE ... " + cursor.peek().upperCase());
        } else {
            throw cursor.expected("COMMENT, PARTITIONED BY, WITH or AS");
        }
    }

    private Name columnName() {
        return cursor.simpleName("a column name");
    }
}
