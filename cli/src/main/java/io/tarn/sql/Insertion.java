package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.BatchCast;
import io.tarn.predicate.Predicate;
import io.tarn.sql.engine.Query;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Statement;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs an INSERT as one commit. */
final class Insertion {
    private static final String DYNAMIC_OVERWRITE = "dynamic-partition-overwrite";

    private final Execution execution;
    private final Statement.Insert insert;
    private final Table table;
    /** The columns of the PARTITION clause. */
    private final RowType fixed;
    /** The columns that the rows fill. */
    private final RowType given;

    Insertion(Execution execution, Statement.Insert insert) {
        this.execution = execution;
        this.insert = insert;
        this.table = execution.table(insert.table());
        Set<String> filled = new HashSet<>();
        this.fixed = partitionColumns(table, insert.partition(), filled);
        this.given = insert.columns().isEmpty()
                ? RowType.of(table.schema().columns().fields().stream()
                        .filter(field -> !filled.contains(field.name()))
                        .toList())
                : columns(table, insert.columns(), filled);
    }

    /** The columns of a PARTITION clause, which are added to {@code filled}. */
    static RowType partitionColumns(Table table, List<Statement.Assignment> partition, Set<String> filled) {
        RowType fixed = columns(
                table, partition.stream().map(Statement.Assignment::column).toList(), filled);
        for (int i = 0; i < fixed.size(); i++) {
            if (!table.schema().partitionKeys().contains(fixed.field(i).name())) {
                throw partition
                        .get(i)
                        .column()
                        .locate(TarnException.invalidArgument(table.name() + " is not partitioned by '"
                                + fixed.field(i).name() + "'."
                                + Suggestions.hint(
                                        fixed.field(i).name(), table.schema().partitionKeys())));
            }
        }
        return fixed;
    }

    /** The one row of a PARTITION clause. */
    static Batch partitionValues(Execution execution, RowType fixed, List<Statement.Assignment> partition) {
        return new Cells(execution, fixed, row -> "PARTITION")
                .evaluate(List.of(
                        partition.stream().map(Statement.Assignment::value).toList()));
    }

    /** Returns a sentence about what was written. */
    String run() {
        Batch partition = partitionValues(execution, fixed, insert.partition());
        if (insert.input() instanceof Statement.ValueRows values) {
            Batch rows = new Cells(execution, given, row -> "Row " + (row + 1)).evaluate(values.rows());
            return write(BatchReader.of(rows), rows.type(), partition);
        }
        try (Query query = execution.plan(((Statement.QueryRows) insert.input()).query())) {
            return write(query, execution.start(query).type(), partition);
        }
    }

    private String write(BatchReader rows, RowType rowType, Batch partition) {
        if (rowType.size() != given.size()) {
            throw Cells.wrongCount("The query", rowType.size(), given);
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            fields.add(Field.of(given.field(i).name(), rowType.typeAt(i)));
        }
        fields.addAll(partition.type().fields());
        RowType source = RowType.of(fields);
        BatchCast cast = BatchCast.byName(source, table.schema().columns());
        try (Write write = new Write(execution, table)) {
            write.addAll(rows.map(batch -> withConstants(source, batch, partition)), cast);
            if (!insert.overwrite()) {
                return "Inserted " + write.commit(table.newCommit()) + " into " + table.name() + ".";
            }
            return overwrite(write, partition);
        }
    }

    private String overwrite(Write write, Batch partition) {
        boolean dynamic = !"false".equalsIgnoreCase(table.schema().options().get(DYNAMIC_OVERWRITE));
        if (dynamic && !table.schema().partitionKeys().isEmpty()) {
            String rows = write.commit(table.newCommit().overwriteWrittenPartitions());
            return write.rowCount() == 0
                    ? "There were no rows, so no partition of " + table.name() + " was replaced."
                    : "Wrote " + rows + " to " + table.name() + ", replacing the partitions that received rows.";
        }
        String rows = write.commit(table.newCommit().overwrite(Predicate.anyOf(partition)));
        return "Wrote " + rows + " to " + table.name() + ", replacing "
                + (fixed.size() == 0 ? "all its rows." : "the named partitions.");
    }

    static Batch withConstants(RowType type, Batch rows, Batch constants) {
        List<Vector> columns = new ArrayList<>(rows.columns());
        for (Vector value : constants.columns()) {
            columns.add(value.take(new int[rows.rowCount()], 0, rows.rowCount(), null));
        }
        return new Batch(type, rows.rowCount(), columns);
    }

    static RowType columns(Table table, List<Name> written, Set<String> filled) {
        RowType all = table.schema().columns();
        List<Field> fields = new ArrayList<>();
        for (Name name : written) {
            Field field = all.field(Names.column(all, name));
            if (!filled.add(field.name())) {
                throw name.locate(TarnException.invalidArgument("The column '" + field.name() + "' is given twice."));
            }
            fields.add(field);
        }
        return RowType.of(fields);
    }
}
