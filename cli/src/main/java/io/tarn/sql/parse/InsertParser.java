package io.tarn.sql.parse;

import java.util.List;

/** Parses what follows the word INSERT. */
final class InsertParser {
    private final Cursor cursor;

    InsertParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Statement insert() {
        boolean overwrite = cursor.accept("OVERWRITE");
        if (cursor.at("OR")) {
            throw cursor.unsupported("INSERT OR " + cursor.peek(1).upperCase());
        }
        if (!cursor.accept("INTO") && !overwrite) {
            throw cursor.expected("INTO or OVERWRITE");
        }
        cursor.accept("TABLE");
        Name table = cursor.dottedName("a table name");
        List<Statement.Assignment> partition = optionalPartition(cursor);
        boolean hasColumns =
                cursor.at("(") && cursor.peek(1).isName() && cursor.peek(2).isAny(",", ")");
        List<Name> columns = hasColumns ? cursor.list(this::column) : List.of();
        if (cursor.at("BY", "NAME")) {
            throw cursor.unsupported("INSERT ... BY NAME");
        }
        return new Statement.Insert(table, overwrite, partition, columns, input(StatementParser.query(cursor)));
    }

    /** The bracketed pairs after the word PARTITION. */
    static List<Statement.Assignment> partition(Cursor cursor) {
        return cursor.list(new InsertParser(cursor)::assignment);
    }

    static List<Statement.Assignment> optionalPartition(Cursor cursor) {
        return cursor.accept("PARTITION") ? partition(cursor) : List.of();
    }

    private Name column() {
        return cursor.simpleName("a column name");
    }

    private Statement.Assignment assignment() {
        Name column = column();
        cursor.expect("=");
        return new Statement.Assignment(column, cursor.expression());
    }

    /** Keeps the cells of VALUES apart: a query engine would give each column one type, and round cells to fit it. */
    private static Statement.Input input(Fragment query) {
        Cursor values = new Cursor(query);
        int brackets = 0;
        while (values.accept("(")) {
            brackets++;
        }
        if (!values.accept("VALUES")) {
            return new Statement.QueryRows(query);
        }
        List<List<Fragment>> rows = values.separated(() -> values.list(values::expression), ",");
        for (int i = 0; i < brackets; i++) {
            values.expect(")");
        }
        if (values.at("ON", "CONFLICT") || values.at("RETURNING")) {
            throw values.unsupported(values.at("ON") ? "ON CONFLICT" : "RETURNING");
        }
        values.expectEnd();
        return new Statement.ValueRows(rows);
    }
}
