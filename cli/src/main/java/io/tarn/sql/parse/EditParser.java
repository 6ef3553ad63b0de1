package io.tarn.sql.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits DELETE, UPDATE, MERGE and TRUNCATE into clauses, from after their first word. Expressions stay text. */
final class EditParser {
    private final Cursor cursor;

    EditParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Edit delete() {
        cursor.expect("FROM");
        Edit.Target target = target();
        Fragment using = cursor.accept("USING") ? until("a table", "WHERE") : null;
        return finish(new Edit.Delete(target, using, where()));
    }

    Edit update() {
        Edit.Target target = target();
        cursor.expect("SET");
        List<Statement.Assignment> assignments = assignments(target);
        Fragment from = cursor.accept("FROM") ? until("a table", "WHERE") : null;
        return finish(new Edit.Update(target, assignments, from, where()));
    }

    Edit merge() {
        cursor.expect("INTO");
        Edit.Target target = target();
        cursor.expect("USING");
        Fragment source = until("a table or a query in brackets", "ON", "USING", "WHEN");
        if (!cursor.peek().isAny("ON", "USING")) {
            throw cursor.expected("ON");
        }
        Fragment join = until("a condition", "WHEN");
        cursor.expect("WHEN");
        List<Edit.When> clauses = cursor.separated(() -> when(target), "WHEN");
        return finish(new Edit.Merge(target, source, join, clauses));
    }

    Edit truncate() {
        cursor.accept("TABLE");
        Name table = cursor.dottedName("a table name");
        return new Edit.Truncate(new Edit.Target(table, table.last()), InsertParser.optionalPartition(cursor));
    }

    private Edit.Target target() {
        Name table = cursor.dottedName("a table name");
        boolean hasAlias = cursor.accept("AS")
                || (cursor.peek().isName()
                        && !cursor.peek().isAny("SET", "USING", "WHERE", "RETURNING", "LIMIT", "PARTITION"));
        return new Edit.Target(table, hasAlias ? cursor.identifier("an alias") : table.last());
    }

    private @Nullable Fragment where() {
        return cursor.accept("WHERE") ? until("a condition", ",") : null;
    }

    private Edit finish(Edit statement) {
        if (cursor.peek().isAny("RETURNING", "LIMIT")) {
            throw cursor.unsupported(cursor.peek().upperCase() + " in this statement");
        }
        return statement;
    }

    private List<Statement.Assignment> assignments(Edit.Target target) {
        return cursor.separated(() -> assignment(target), ",");
    }

    private Statement.Assignment assignment(Edit.Target target) {
        Name column = column(target);
        cursor.expect("=");
        return new Statement.Assignment(column, until("a value", ",", "FROM", "WHERE", "WHEN"));
    }

    private Name column(Edit.Target target) {
        if (cursor.peek(1).is(".") && cursor.peek().value().equalsIgnoreCase(target.alias())) {
            cursor.next();
            cursor.next();
        }
        Name column = cursor.simpleName("a column name");
        if (cursor.at(".")) {
            throw cursor.unsupported("Setting a part of a column");
        }
        return column;
    }

    private Edit.When when(Edit.Target target) {
        Edit.Match match = match();
        Fragment condition = cursor.accept("AND") ? until("a condition", "THEN") : null;
        cursor.expect("THEN");
        if (cursor.accept("DO", "NOTHING")) {
            return new Edit.When(match, condition, Edit.Action.NOTHING, List.of(), List.of());
        }
        if (match == Edit.Match.NOT_MATCHED_BY_TARGET) {
            return insert(target, condition);
        }
        if (cursor.accept("DELETE")) {
            return new Edit.When(match, condition, Edit.Action.DELETE, List.of(), List.of());
        }
        if (!cursor.accept("UPDATE")) {
            throw cursor.expected("UPDATE, DELETE or DO NOTHING");
        }
        cursor.expect("SET");
        List<Statement.Assignment> assignments =
                match == Edit.Match.MATCHED && cursor.accept("*") ? List.of() : assignments(target);
        return new Edit.When(
                match,
                condition,
                Edit.Action.UPDATE,
                assignments.stream().map(Statement.Assignment::column).toList(),
                assignments.stream().map(Statement.Assignment::value).toList());
    }

    private Edit.Match match() {
        boolean negated = cursor.accept("NOT");
        cursor.expect("MATCHED");
        if (!negated) {
            return Edit.Match.MATCHED;
        }
        if (cursor.accept("BY", "SOURCE")) {
            return Edit.Match.NOT_MATCHED_BY_SOURCE;
        }
        cursor.accept("BY", "TARGET");
        return Edit.Match.NOT_MATCHED_BY_TARGET;
    }

    private Edit.When insert(Edit.Target target, @Nullable Fragment condition) {
        cursor.expect("INSERT");
        List<Name> columns = List.of();
        List<Fragment> values = List.of();
        if (!cursor.accept("*")) {
            columns = cursor.at("(") ? cursor.list(() -> column(target)) : columns;
            cursor.expect("VALUES");
            values = cursor.list(cursor::expression);
        }
        return new Edit.When(Edit.Match.NOT_MATCHED_BY_TARGET, condition, Edit.Action.INSERT, columns, values);
    }

    /** The tokens before the first of some words that stands outside brackets and CASE, and is no part of a name. */
    private Fragment until(String what, String... stops) {
        int count = 0;
        for (int depth = 0; cursor.peek(count).kind() != Token.Kind.END; count++) {
            Token token = cursor.peek(count);
            Token previous = cursor.peek(count - 1);
            if (previous.is(".") && token.isName()) {
                continue;
            }
            boolean stopsHere = token.nesting() < 0 || token.isAny(stops) || token.isAny("RETURNING", "LIMIT");
            if (depth == 0 && stopsHere && !(token.is("FROM") && previous.is("DISTINCT"))) {
                break;
            }
            depth += token.is("CASE") ? 1 : token.is("END") && depth > 0 ? -1 : token.nesting();
        }
        return cursor.take(count, what);
    }
}
