package io.tarn.spark.rowlevel;

import io.tarn.snapshot.Snapshot;
import io.tarn.spark.job.JobTable;
import io.tarn.spark.scan.ScanSource;
import io.tarn.spark.scan.TarnScanBuilder;
import io.tarn.spark.types.BatchColumns;
import io.tarn.spark.types.InputColumns;
import io.tarn.spark.write.WriterLayout;
import io.tarn.table.RowChange;
import java.util.List;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.DeltaWrite;
import org.apache.spark.sql.connector.write.DeltaWriteBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDelta;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * One statement. Its snapshot is pinned while Spark analyses it, before any of its other scans are, so that a source
 * which reads the table too cannot be older than the rows that are checked for conflicts.
 */
public final class RowOperation implements SupportsDelta {
    private final JobTable table;
    private final Command command;
    private final ChangeColumns columns;
    private final RowChange change;
    private final PinnedChange pinned;

    public RowOperation(JobTable table, Command command) {
        this(table, command, RowChange.Operation.valueOf(command.name()));
    }

    /** An insert whose query reads its own target, which is what Spark makes of a MERGE with only WHEN NOT MATCHED. */
    public static RowOperation insert(JobTable table) {
        return new RowOperation(table, Command.MERGE, RowChange.Operation.INSERT);
    }

    private RowOperation(JobTable table, Command command, RowChange.Operation operation) {
        this.table = table;
        this.command = command;
        change = table.table().editor().begin(operation);
        pinned = new PinnedChange(
                operation, change.scan().snapshot().map(Snapshot::id).orElse(0L));
        columns = ChangeColumns.of(table);
    }

    /** Ends a change for which Spark has found that it needs no job. */
    public void abandon() {
        change.close();
    }

    @Override
    public Command command() {
        return command;
    }

    @Override
    public NamedReference[] rowId() {
        return references(columns.needed().rowId().names());
    }

    @Override
    public NamedReference[] requiredMetadataAttributes() {
        return references(columns.carriedBy(command));
    }

    private static NamedReference[] references(List<String> names) {
        return names.stream().map(FieldReference::column).toArray(NamedReference[]::new);
    }

    private boolean writesRows() {
        return command != Command.DELETE || table.schema().hasPrimaryKey();
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        boolean changesOldRows = pinned.operation() != RowChange.Operation.INSERT;
        ScanSource rows = new ScanSource(
                table,
                change::scan,
                new ChangedRows(pinned, changesOldRows && SQLConf.get().readSideCharPadding()),
                columns.bundles(),
                changesOldRows && writesRows() ? BatchColumns.Nanos.REFUSE : BatchColumns.Nanos.DROP);
        return new TarnScanBuilder(rows, table.schema().columns());
    }

    @Override
    public DeltaWriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        // These fail, before any task runs, where the table's options forbid the statement.
        if (command == Command.DELETE) {
            change.columnsToDelete();
        } else if (command == Command.UPDATE) {
            change.columnsToUpdate(List.of());
        }
        WriterLayout layout = writesRows()
                ? WriterLayout.byBucket(table, InputColumns.of(table.schema().columns()))
                : WriterLayout.IN_PLACE;
        return new DeltaWriteBuilder() {
            @Override
            public DeltaWrite build() {
                return new ChangeCommit(
                        layout,
                        change,
                        writerCount -> new ChangeWriters(table.handle(), pinned, columns, command, writerCount));
            }
        };
    }

    @Override
    public String description() {
        return command + " " + table.name();
    }
}
