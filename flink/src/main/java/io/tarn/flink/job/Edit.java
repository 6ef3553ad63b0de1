package io.tarn.flink.job;

import io.tarn.flink.types.FlinkTypes;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.RowChange;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.RowLevelModificationScanContext;

/**
 * An UPDATE or DELETE, as its source and sink agree on it. The source adds one hidden column to its rows, with what the
 * change needs of the old row.
 *
 * @param snapshotId 0 before the first commit
 * @param hold keeps a server from compacting, from the planning until the job ends
 * @param carried the type of that column
 */
public record Edit(RowChange.Operation operation, long snapshotId, String hold, RowType carried)
        implements Serializable {
    private static final String COLUMN = "$tarn_row";

    /** Flink passes this from a statement's sources to its sink. */
    public static final class Context implements RowLevelModificationScanContext {
        private final Map<Target, Edit> edits = new HashMap<>();

        /** A subquery may read another catalog's table of the same name, or the same table at another time. */
        private record Target(TableName name, Location location, Map<String, String> version) {
            Target(Table table) {
                this(
                        table.name(),
                        table.location(),
                        TimeTravel.choiceIn(table.schema().options()));
            }
        }

        /** Pins the table's snapshot, once. {@code assigned} is empty for a DELETE. */
        public Edit begin(Table table, RowChange.Operation operation, List<String> assigned) {
            return edits.computeIfAbsent(new Target(table), target -> {
                try (RowChange change = table.editor().begin(operation)) {
                    List<String> columns = operation == RowChange.Operation.DELETE
                            ? change.columnsToDelete()
                            : change.columnsToUpdate(assigned);
                    return new Edit(
                            operation,
                            change.scan().snapshot().map(Snapshot::id).orElse(0L),
                            change.handOverHold(),
                            change.scan().outputType().select(columns));
                }
            });
        }

        public Optional<Edit> find(Table table) {
            return Optional.ofNullable(edits.get(new Target(table)));
        }
    }

    /** The planner may make a source anew, and then tells it only the hidden column's key and type. */
    public static Edit ofColumn(String key, RowType carried) {
        String[] parts = key.split(":", -1);
        return new Edit(RowChange.Operation.valueOf(parts[1]), Long.parseLong(parts[2]), parts[3], carried);
    }

    public String key() {
        return COLUMN + ":" + operation + ":" + snapshotId + ":" + hold;
    }

    /** Whether rows with these columns, of which the assigned ones have their new values, say enough of the old rows. */
    public boolean isServedBy(List<String> columns, List<String> assigned) {
        return columns.contains(key())
                || carried.names().stream().allMatch(name -> columns.contains(name) && !assigned.contains(name));
    }

    public RowChange resume(Table table) {
        return table.editor().resume(operation, snapshotId);
    }

    public Field field() {
        return Field.of(key(), carried);
    }

    public Column column() {
        return Column.metadata(key(), FlinkTypes.declared(carried), null, true);
    }
}
