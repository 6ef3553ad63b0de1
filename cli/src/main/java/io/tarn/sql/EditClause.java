package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.internal.cast.BatchCast;
import io.tarn.sql.parse.Edit;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Quotes;
import io.tarn.table.RowChangeWriter;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One thing that a statement does to some rows. It is a branch of the statement's query, with columns of its own for
 * the new values, so that each keeps its type until it is converted exactly.
 */
final class EditClause {
    /** The column with the number of a result row's clause. */
    static final String NUMBER = "$clause";

    private static final String PLACE = "A new row";

    private final int number;
    private final Edit.Action action;
    private final Fragment rows;
    /** The columns of the target that the change needs back. */
    private final RowType old;
    /** The columns that get values. */
    private final RowType filled;

    private final Map<String, Fragment> expressions = new LinkedHashMap<>();
    private final Batch constants;

    /** {@code rows} is the FROM and WHERE that find the rows, and {@code values} are by the table's column names. */
    EditClause(
            Execution execution,
            int number,
            Edit.Action action,
            Fragment rows,
            RowType old,
            RowType filled,
            Map<String, Fragment> values) {
        this.number = number;
        this.action = action;
        this.rows = rows;
        this.old = old;
        this.filled = filled;
        Map<String, Fragment> literals = new LinkedHashMap<>();
        values.forEach((column, value) -> (Cell.isLiteral(value) ? literals : expressions).put(column, value));
        constants = new Cells(execution, filled.select(List.copyOf(literals.keySet())), row -> PLACE)
                .evaluate(List.of(List.copyOf(literals.values())));
    }

    void addQuery(QueryText query, String targetAlias) {
        query.add("SELECT " + number + " AS " + Quotes.name(NUMBER));
        for (Field column : old.fields()) {
            query.add(", " + Quotes.name(targetAlias) + "." + Quotes.name(column.name()) + " AS "
                    + Quotes.name(oldName(column.name())));
        }
        expressions.forEach((column, value) -> query.add(", (", value, ") AS " + Quotes.name(newName(column))));
        query.add(rows);
    }

    /** What passes on this clause's rows of a result. It fails at once if a value's type cannot be converted. */
    Consumer<Batch> sink(RowType result, RowChangeWriter writer) {
        int[] oldColumns =
                result.indexesOf(old.names().stream().map(EditClause::oldName).toList());
        BatchCast oldCast = BatchCast.byPosition(result.select(oldColumns), old);
        if (action == Edit.Action.DELETE) {
            return batch -> writer.delete(oldCast.apply(batch.select(oldColumns), row -> PLACE));
        }
        int[] newColumns = result.indexesOf(
                expressions.keySet().stream().map(this::newName).toList());
        List<Field> fields = new ArrayList<>();
        for (String column : expressions.keySet()) {
            fields.add(Field.of(column, result.typeAt(newColumns[fields.size()])));
        }
        RowType given = RowType.of(fields).including(constants.type().fields());
        BatchCast cast = BatchCast.byName(given, filled);
        return batch -> {
            Batch values =
                    cast.apply(Insertion.withConstants(given, batch.select(newColumns), constants), row -> PLACE);
            if (action == Edit.Action.INSERT) {
                writer.insert(values);
            } else {
                writer.update(oldCast.apply(batch.select(oldColumns), row -> PLACE), values);
            }
        };
    }

    private static String oldName(String column) {
        return "$old " + column;
    }

    private String newName(String column) {
        return "$new " + number + " " + column;
    }
}
