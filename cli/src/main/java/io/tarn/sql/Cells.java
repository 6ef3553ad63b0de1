package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.ColumnDefault;
import io.tarn.sql.engine.Query;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.Token;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Evaluates rows of expressions for some columns. Each cell keeps its own type until it is converted, exactly, to its
 * column's. Plain literals need no query engine.
 */
final class Cells {
    private static final int EXPRESSIONS_PER_QUERY = 1000;

    private final Execution execution;
    private final RowType columns;
    private final IntFunction<String> placeOfRow;
    private final Map<List<DataType>, Cast> casts = new HashMap<>();
    private final Deque<Cell> computed = new ArrayDeque<>();
    private final Deque<Fragment> uncomputed = new ArrayDeque<>();

    Cells(Execution execution, RowType columns, IntFunction<String> placeOfRow) {
        this.execution = execution;
        this.columns = columns;
        this.placeOfRow = placeOfRow;
    }

    static TarnException wrongCount(String source, int count, RowType columns) {
        return TarnException.invalidArgument(source + " has " + count + (count == 1 ? " value" : " values")
                + ", but these columns need one each: " + String.join(", ", columns.names()) + ".");
    }

    /** The batch has the columns' types, but may hold nulls anywhere. */
    Batch evaluate(List<List<Fragment>> rows) {
        for (int row = 0; row < rows.size(); row++) {
            List<Fragment> cells = rows.get(row);
            if (cells.size() != columns.size()) {
                Fragment first = cells.get(0);
                throw first.source().locate(first.start(), wrongCount(placeOfRow.apply(row), cells.size(), columns));
            }
            cells.stream().filter(cell -> !Cell.isLiteral(cell)).forEach(uncomputed::add);
        }
        List<VectorBuilder> builders =
                columns.children().stream().map(VectorBuilder::of).toList();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                add(rows.get(row).get(column), row, columns.field(column), builders.get(column));
            }
        }

        return new Batch(
                columns.withNullableFields(),
                rows.size(),
                builders.stream().map(VectorBuilder::build).toList());
    }

    private void add(Fragment text, int row, Field column, VectorBuilder builder) {
        ColumnDefault preset = text.size() == 1 && text.token(0).is("DEFAULT") ? ColumnDefault.of(column) : null;
        if (preset != null) {
            builder.append(preset.repeat(1), 0, 1);
            return;
        }
        Cell cell = Cell.isLiteral(text) ? Cell.literal(text) : nextComputed();
        if (cell.value().isNull(0)) {
            builder.addNull();
            return;
        }
        IntFunction<String> place = unused -> placeOfRow.apply(row) + ", column " + column.name();
        try {
            builder.append(cast(cell.type(), column.type(), place).apply(cell.value(), place), 0, 1);
        } catch (TarnException e) {
            throw text.source().locate(text.start(), e);
        }
    }

    private Cast cast(DataType from, DataType to, IntFunction<String> place) {
        try {
            return casts.computeIfAbsent(List.of(from, to), unused -> Cast.between(from, to));
        } catch (TarnException e) {
            throw e.at(place.apply(0));
        }
    }

    /** Computes many expressions at a time, as the columns of one row. */
    private Cell nextComputed() {
        if (computed.isEmpty()) {
            Source source = uncomputed.element().source();
            List<Token> tokens = new ArrayList<>();
            for (int i = 0; i < EXPRESSIONS_PER_QUERY && !uncomputed.isEmpty(); i++) {
                tokens.addAll(uncomputed
                        .remove()
                        .enclosed(i == 0 ? "SELECT (" : ", (", ") AS v" + i)
                        .tokens());
            }
            try (Query query = execution.plan(new Fragment(source, tokens))) {
                execution.start(query);
                Batch first = query.next();
                if (first == null || first.rowCount() != 1) {
                    throw TarnException.invalidArgument("Each cell of VALUES must be one value. Use SELECT for more.");
                }
                Batch values = first.copy();
                for (int i = 0; i < first.type().size(); i++) {
                    computed.add(new Cell(first.type().typeAt(i), values.column(i)));
                }
            }
        }
        return computed.remove();
    }
}
