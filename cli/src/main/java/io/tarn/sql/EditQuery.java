package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.error.TarnException;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.Relation;
import io.tarn.sql.parse.Edit;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Statement;
import io.tarn.sql.parse.Token;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a DELETE, UPDATE or MERGE into one query, with a branch for each clause, and feeds its rows to a change. */
final class EditQuery {
    private static final String TARGET = "$target";
    private static final String SOURCE = "$source";

    private final Execution execution;
    private final Table table;
    private final RowType columns;
    private final RowChange change;
    private final Edit.Target target;
    private final String targetText;
    private final QueryText query;
    private final List<EditClause> clauses = new ArrayList<>();

    EditQuery(Execution execution, Table table, RowChange change, Edit edit) {
        this.execution = execution;
        this.table = table;
        this.change = change;
        columns = table.schema().columns();
        target = edit.target();
        targetText = Quotes.name(TARGET) + " AS " + Quotes.name(target.alias());
        query = text();
        if (edit instanceof Edit.Delete delete) {
            addDelete(delete);
        } else if (edit instanceof Edit.Update update) {
            addUpdate(update);
        } else {
            addMerge((Edit.Merge) edit);
        }
    }

    private QueryText text() {
        return new QueryText(target.table());
    }

    private void addDelete(Edit.Delete delete) {
        QueryText rows = text().add("FROM " + targetText);
        if (delete.using() == null) {
            addWhere(rows, delete.where());
        } else {
            // A row goes once, however many rows it joins.
            addWhere(rows.add("WHERE EXISTS (SELECT 1 FROM").add(delete.using()), delete.where())
                    .add(")");
        }
        add(Edit.Action.DELETE, rows, Map.of());
    }

    private void addUpdate(Edit.Update update) {
        QueryText rows = text().add("FROM " + targetText);
        if (update.from() != null) {
            rows.add(",").add(update.from());
        }
        Map<String, Fragment> values = byColumn(
                update.assignments().stream().map(Statement.Assignment::column).toList(),
                update.assignments().stream().map(Statement.Assignment::value).toList());
        change.columnsToUpdate(values.keySet());
        add(Edit.Action.UPDATE, addWhere(rows, update.where()), values);
    }

    private static QueryText addWhere(QueryText rows, @Nullable Fragment condition) {
        return condition == null ? rows : rows.add("WHERE (", condition, ")");
    }

    private void addMerge(Edit.Merge merge) {
        String alias = aliasOf(merge.source());
        Fragment source = merge.source();
        // A table is pinned. Anything else is computed once, so that every branch sees the same rows.
        if (!source.tokens().stream().allMatch(token -> token.isName() || token.is("."))) {
            query.add("WITH " + Quotes.name(SOURCE) + " AS MATERIALIZED (SELECT * FROM", source, ")");
            source = text().add(Quotes.name(SOURCE) + " AS " + Quotes.name(alias))
                    .build();
        }
        for (int i = 0; i < merge.clauses().size(); i++) {
            Edit.When when = merge.clauses().get(i);
            QueryText rows = switch (when.match()) {
                case MATCHED -> text().add("FROM " + targetText + " JOIN").add(source);
                case NOT_MATCHED_BY_TARGET -> text().add("FROM", source, "ANTI JOIN " + targetText);
                case NOT_MATCHED_BY_SOURCE ->
                    text().add("FROM " + targetText + " ANTI JOIN").add(source);
            };
            rows.add(merge.join()).add("WHERE TRUE");
            for (Edit.When earlier : merge.clauses().subList(0, i)) {
                if (earlier.match() == when.match()) {
                    if (earlier.condition() == null) {
                        throw TarnException.invalidArgument("WHEN clause " + (i + 1)
                                + " can never apply: an earlier one of its kind has no condition. Put that one last.");
                    }
                    rows.add("AND ((", earlier.condition(), ") IS NOT TRUE)");
                }
            }
            if (when.condition() != null) {
                rows.add("AND (", when.condition(), ")");
            }
            if (when.action() != Edit.Action.NOTHING) {
                add(when.action(), rows, when.action() == Edit.Action.DELETE ? Map.of() : valuesOf(when, alias));
            }
        }
    }

    /** The name that a source goes by: in {@code t}, {@code t AS s}, {@code (...) s} or {@code f(...) s(a, b)}. */
    private static String aliasOf(Fragment source) {
        int last = source.size() - 1;
        if (source.token(last).is(")")) {
            int depth = 0;
            do {
                depth += source.token(last--).nesting();
            } while (depth < 0 && last >= 0);
        }
        if (source.token(last).isName()) {
            return source.token(last).value();
        }
        Token table = source.token(source.token(1).is(".") ? 2 : 0);
        return table.isName() ? table.value() : SOURCE;
    }

    private Map<String, Fragment> valuesOf(Edit.When when, String sourceAlias) {
        if (!when.columns().isEmpty()) {
            return byColumn(when.columns(), when.values());
        }
        List<Fragment> values = !when.values().isEmpty()
                ? when.values()
                : columns.names().stream()
                        .map(column -> text().add(Quotes.name(sourceAlias) + "." + Quotes.name(column))
                                .build())
                        .toList();
        return byColumn(columns, values);
    }

    private Map<String, Fragment> byColumn(List<Name> written, List<Fragment> values) {
        return byColumn(Insertion.columns(table, written, new HashSet<>()), values);
    }

    private static Map<String, Fragment> byColumn(RowType filled, List<Fragment> values) {
        if (filled.size() != values.size()) {
            Fragment first = values.get(0);
            throw first.source().locate(first.start(), Cells.wrongCount("VALUES", values.size(), filled));
        }
        Map<String, Fragment> byColumn = new LinkedHashMap<>();
        filled.names().forEach(column -> byColumn.put(column, values.get(byColumn.size())));
        return byColumn;
    }

    private void add(Edit.Action action, QueryText rows, Map<String, Fragment> values) {
        List<String> assigned = new ArrayList<>(values.keySet());
        RowType filled = action == Edit.Action.INSERT ? columns : columns.select(assigned);
        // A merge may set a key to the value that it has, which the change checks row by row.
        if (table.schema().hasPrimaryKey()) {
            assigned.removeAll(table.schema().primaryKey());
            assigned.removeAll(table.schema().partitionKeys());
        }
        List<String> old = switch (action) {
            case DELETE -> change.columnsToDelete();
            case UPDATE -> change.columnsToUpdate(assigned);
            default -> List.of();
        };
        EditClause clause = new EditClause(
                execution,
                clauses.size(),
                action,
                rows.build(),
                change.scan().outputType().select(old),
                filled,
                values);
        clause.addQuery(clauses.isEmpty() ? query : query.add("UNION ALL BY NAME"), target.alias());
        clauses.add(clause);
    }

    void feed(RowChangeWriter writer) {
        if (clauses.isEmpty()) {
            return;
        }
        try (Query rows = execution.plan(query.build(), this::relation)) {
            RowType type = execution.start(rows).type();
            List<Consumer<Batch>> sinks =
                    clauses.stream().map(clause -> clause.sink(type, writer)).toList();
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                distribute(batch, sinks);
            }
        }
    }

    private static void distribute(Batch batch, List<Consumer<Batch>> sinks) {
        int[] numbers = ((IntVector) batch.column(EditClause.NUMBER)).values();
        for (int i = 0; i < sinks.size(); i++) {
            int clause = i;
            int[] positions = IntStream.range(0, batch.rowCount())
                    .filter(row -> numbers[row] == clause)
                    .toArray();
            if (positions.length > 0) {
                sinks.get(i)
                        .accept(
                                positions.length == batch.rowCount()
                                        ? batch
                                        : batch.take(positions, 0, positions.length, null));
            }
        }
    }

    /** A subquery on the changed table reads the change's snapshot too. */
    private Relation relation(Name name) {
        if (name.toString().equals(TARGET)) {
            return new Relation(table.name(), change.scan(), OptionalLong.empty());
        }
        return !execution.hasOwnOptions(name)
                        && execution.names().findTable(name).equals(Optional.of(table.name()))
                ? new Relation(table.name(), change.scan().select(columns.names()), OptionalLong.empty())
                : execution.relation(name);
    }
}
