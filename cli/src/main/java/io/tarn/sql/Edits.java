package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.system.BatchScan;
import io.tarn.internal.words.Amounts;
import io.tarn.predicate.Predicate;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.Relation;
import io.tarn.sql.parse.Edit;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Token;
import io.tarn.table.RowChange;
import io.tarn.table.Table;
import io.tarn.table.TableEditor;
import io.tarn.types.RowType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Runs DELETE, UPDATE, MERGE and TRUNCATE, each as one commit. */
final class Edits {
    private final Execution execution;
    private final Edit edit;
    private final Table table;

    Edits(Execution execution, Edit edit) {
        this.execution = execution;
        this.edit = edit;
        this.table = execution.table(edit.target().table());
    }

    /** Returns a sentence about what changed. */
    String run() {
        if (edit instanceof Edit.Truncate truncate) {
            RowType fixed = Insertion.partitionColumns(table, truncate.partition(), new HashSet<>());
            Batch values = Insertion.partitionValues(execution, fixed, truncate.partition());
            if (table instanceof PlainTable) {
                table.newCommit().overwrite(Predicate.anyOf(values)).commit();
                return "Emptied " + (fixed.size() == 0 ? "" : "the named partitions of ") + table.name() + ".";
            }
            return deleted(table.editor().truncate(Predicate.anyOf(values)), fixed.size() == 0);
        }
        if (edit instanceof Edit.Delete delete) {
            return deleted(delete(delete), delete.where() == null);
        }
        if (edit instanceof Edit.Update) {
            return "Updated " + Amounts.count(change(RowChange.Operation.UPDATE).updatedRows(), "row") + " of "
                    + table.name() + ".";
        }
        RowChange.Result result = change(RowChange.Operation.MERGE);
        return String.format(
                Locale.ROOT,
                "Merged into %s: %,d inserted, %,d updated, %,d deleted.",
                table.name(),
                result.insertedRows(),
                result.updatedRows(),
                result.deletedRows().orElseThrow());
    }

    private RowChange.Result change(RowChange.Operation operation) {
        return table.editor()
                .change(operation, (change, writer) -> new EditQuery(execution, table, change, edit).feed(writer));
    }

    private RowChange.Result delete(Edit.Delete delete) {
        TableEditor editor = table.editor();
        Fragment condition = delete.where();
        if (delete.using() == null && editor.dropsPartitions()) {
            if (condition == null) {
                return editor.delete(Predicate.and());
            }
            if (decidesByPartition(condition)) {
                return editor.delete(Predicate.anyOf(matchingPartitions(editor.partitions(), condition)));
            }
        }
        return change(RowChange.Operation.DELETE);
    }

    /**
     * Whether a condition is certainly the same for all rows of a partition: it names no other column, and has no
     * function or subquery, which might be random.
     */
    private boolean decidesByPartition(Fragment condition) {
        List<String> keys = table.schema().partitionKeys();
        for (int i = 0; i < condition.size(); i++) {
            Token token = condition.token(i);
            boolean isKeyword = token.isAny("AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", "IS", "NULL", "TRUE", "FALSE");
            boolean isType = token.isAny("DATE", "TIME", "TIMESTAMP")
                    && condition.token(i + 1).kind() == Token.Kind.STRING;
            boolean isAlias = token.value().equalsIgnoreCase(edit.target().alias())
                    && condition.token(i + 1).is(".");
            boolean isKey = keys.stream().anyMatch(token.value()::equalsIgnoreCase)
                    && !condition.token(i + 1).is("(");
            if (token.is("#") || (token.isName() && !isKeyword && !isType && !isAlias && !isKey)) {
                return false;
            }
        }
        return !keys.isEmpty();
    }

    private Batch matchingPartitions(Batch partitions, Fragment condition) {
        Fragment text = condition.enclosed(
                "SELECT * FROM partitions AS " + Quotes.name(edit.target().alias()) + " WHERE (", ")");
        Relation relation = new Relation(table.name(), new BatchScan(partitions), OptionalLong.empty());
        BatchBuilder matching = new BatchBuilder(partitions.type());
        try (Query query = execution.plan(text, name -> relation)) {
            BatchCast cast = BatchCast.byPosition(execution.start(query).type(), partitions.type());
            for (Batch batch = query.next(); batch != null; batch = query.next()) {
                matching.append(cast.apply(batch, row -> "A partition"), 0, batch.rowCount());
            }
        }
        return matching.build();
    }

    private String deleted(RowChange.Result result, boolean isWholeTable) {
        String rows = result.deletedRows().isPresent()
                ? Amounts.count(result.deletedRows().getAsLong(), "row")
                : isWholeTable ? "all rows" : "the matching partitions";
        return "Deleted " + rows + " from " + table.name() + ".";
    }
}
