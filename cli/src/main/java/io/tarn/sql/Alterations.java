package io.tarn.sql;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.FieldPaths;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.sql.parse.AlterAction;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Statement;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs ALTER TABLE, apart from dropping partitions. Each method returns a sentence about what it did. */
final class Alterations {
    private final Execution execution;
    private final List<SchemaChange> changes = new ArrayList<>();

    Alterations(Execution execution) {
        this.execution = execution;
    }

    /** Runs an action on a table, or says that it is missing where the statement allows that. */
    static String onTable(Execution execution, Name name, boolean ifExists, Function<Table, String> action) {
        return ifExists && execution.names().findTable(name).isEmpty()
                ? "There is no table " + name + " to alter."
                : action.apply(execution.table(name));
    }

    String rename(Statement.RenameTable rename) {
        return onTable(execution, rename.table(), rename.ifExists(), table -> {
            Name written = rename.newName();
            TableName newName = written.parts().size() == 1
                    ? new TableName(table.name().database(), written.last())
                    : execution.names().newTable(written);
            execution.catalog().renameTable(table.name(), newName);
            return "Renamed table " + table.name() + " to " + newName + ".";
        });
    }

    String alter(Statement.AlterTable alter) {
        return onTable(execution, alter.table(), alter.ifExists(), table -> {
            alter.actions().forEach(action -> translate(action, table.schema()));
            execution.catalog().alterTable(table.name(), changes);
            return "Altered table " + table.name() + ".";
        });
    }

    private void translate(AlterAction action, TableSchema schema) {
        if (action instanceof AlterAction.OfTable step) {
            changes.add(step.change());
        } else if (action instanceof AlterAction.OfField step) {
            List<String> path = new ArrayList<>();
            if (spell(schema, step.path().parts(), path) || !step.ifExists()) {
                changes.add(step.change().apply(path));
            }
        } else if (action instanceof AlterAction.Move step) {
            move(schema, spell(schema, step.path().parts()), step.position());
        } else if (action instanceof AlterAction.Add step) {
            add(schema, step);
        } else {
            modify(schema, (AlterAction.Modify) action);
        }
    }

    private void add(TableSchema schema, AlterAction.Add add) {
        Name written = add.column().path();
        List<String> path = new ArrayList<>();
        // Queries could name neither of two columns that differ only in letter case.
        if (spell(schema, written.parts(), path)) {
            throw written.locate(new TarnException(
                    ErrorCode.ALREADY_EXISTS, "'" + String.join(".", path) + "' already exists. Choose another name."));
        }
        changes.add(new SchemaChange.Add(
                List.copyOf(path.subList(0, path.size() - 1)), add.column().field()));
        move(schema, path, add.position());
    }

    private void modify(TableSchema schema, AlterAction.Modify modify) {
        List<String> path = spell(schema, modify.column().path().parts());
        Field field = modify.column().field();
        changes.add(new SchemaChange.Retype(path, field.type()));
        // As in CREATE TABLE, a key column is NOT NULL without saying so.
        if (path.size() > 1 || !schema.primaryKey().contains(path.get(0))) {
            changes.add(new SchemaChange.SetNullable(path, field.type().nullable()));
        }
        if (field.description() != null) {
            changes.add(new SchemaChange.SetComment(path, field.description()));
        }
        if (modify.column().statesDefault()) {
            changes.add(new SchemaChange.SetDefault(path, field.defaultValue()));
        }
        move(schema, path, modify.position());
    }

    private void move(TableSchema schema, List<String> path, AlterAction.@Nullable Position position) {
        if (position == null) {
            return;
        }
        Name after = position.after();
        int last = path.size() - 1;
        List<String> sibling = new ArrayList<>(path.subList(0, last));
        if (after != null) {
            sibling.add(after.last());
        }
        changes.add(new SchemaChange.Move(
                path, after == null ? null : spell(schema, sibling).get(last)));
    }

    private static List<String> spell(TableSchema schema, List<String> written) {
        List<String> path = new ArrayList<>();
        spell(schema, written, path);
        return path;
    }

    /** Fills {@code path} with the names in the table's letter case, and returns whether the table has them all. */
    private static boolean spell(TableSchema schema, List<String> written, List<String> path) {
        RowType steps = schema.columns();
        int index = 0;
        for (String name : written) {
            index = ColumnMatch.find(steps, name);
            path.add(index < 0 ? name : steps.field(index).name());
            steps = index < 0 ? RowType.of() : FieldPaths.stepsFrom(steps.typeAt(index));
        }
        return index >= 0;
    }
}
