package io.tarn.spark.table;

import io.tarn.error.TarnException;
import io.tarn.spark.job.JobTable;
import io.tarn.spark.rowlevel.ChangeColumns;
import io.tarn.spark.rowlevel.RowOperation;
import io.tarn.spark.scan.ScanSource;
import io.tarn.spark.scan.TarnScanBuilder;
import io.tarn.spark.types.Conditions;
import io.tarn.spark.types.InputColumns;
import io.tarn.spark.write.TarnWriteBuilder;
import io.tarn.spark.write.WriterLayout;
import io.tarn.table.Scan;
import io.tarn.types.RowType;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsDeleteV2;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsRowLevelOperations;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.RowLevelOperationBuilder;
import org.apache.spark.sql.connector.write.RowLevelOperationInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A table of any kind that Tarn reads and writes itself. The core refuses what a kind lacks. */
public class SparkTable extends DescribedTable
        implements SupportsRead, SupportsWrite, SupportsRowLevelOperations, SupportsDeleteV2, SupportsMetadataColumns {
    private static final Set<TableCapability> CAPABILITIES = Set.of(
            TableCapability.BATCH_READ,
            TableCapability.MICRO_BATCH_READ,
            TableCapability.BATCH_WRITE,
            TableCapability.STREAMING_WRITE,
            TableCapability.TRUNCATE,
            TableCapability.OVERWRITE_BY_FILTER,
            TableCapability.OVERWRITE_DYNAMIC);

    private final Use use;
    private @Nullable RowType shownColumns;
    private @Nullable Pin pin;

    /** Begun when an insert's query reads this very target, and taken by its write. */
    private @Nullable RowOperation readingInsert;

    /** Spark begins one for every DELETE, before it asks whether dropping partitions will do. */
    private @Nullable RowOperation rowOperation;

    /** What Spark has loaded a table for. */
    public enum Use {
        /** Its columns are those of the version that is read, and nullable if they may be masked. */
        READ,
        WRITE,
        /** A write that removes no row. */
        INSERT,
        /** A read or a batch write by path. */
        PATH,
        /** A stream by path, for which Spark asks no catalog. */
        PATH_STREAM
    }

    /** The snapshot of one execution, which all its references to the table share. */
    private record Pin(@Nullable String execution, JobTable table, Scan scan) {}

    public SparkTable(JobTable table, Use use) {
        super(table);
        this.use = use;
    }

    @Override
    final synchronized RowType shownColumns() {
        if (shownColumns == null) {
            shownColumns = use == Use.WRITE || use == Use.INSERT
                    ? job().schema().columns()
                    : job().table().newScan().outputType();
        }
        return shownColumns;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public MetadataColumn[] metadataColumns() {
        return job().hasSnapshots()
                ? ChangeColumns.of(job()).metadata(job().schema().columns())
                : new MetadataColumn[0];
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        if (options.getBoolean("read.changelog", false) && job().hasSnapshots()) {
            throw TarnException.invalidArgument(
                    "Spark fixes the columns of " + job().name() + " before it passes on 'read.changelog'. Read `"
                            + job().name().table() + "$audit_log` instead.");
        }
        JobTable table = job().with(options);
        if (use == Use.INSERT
                && table.equals(job())
                && table.hasSnapshots()
                && !table.isGuarded()
                && !table.choosesVersion()) {
            readingInsert = readingInsert == null ? RowOperation.insert(table) : readingInsert;
            return readingInsert.newScanBuilder(options);
        }
        return new TarnScanBuilder(ScanSource.of(table, () -> pinned(table)), shownColumns());
    }

    private synchronized Scan pinned(JobTable table) {
        String execution = SparkContext.getOrCreate().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        if (pin == null || execution == null || !execution.equals(pin.execution()) || !table.equals(pin.table())) {
            pin = new Pin(execution, table, table.table().newScan().pinned());
        }
        return pin.scan();
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        JobTable table = job().with(info.options());
        RowOperation begun = readingInsert;
        readingInsert = null;
        if (begun != null && table.equals(job())) {
            return begun.newWriteBuilder(info);
        }
        InputColumns columns = InputColumns.of(info.schema(), table.schema().columns());
        WriterLayout layout =
                use == Use.PATH_STREAM ? WriterLayout.byKey(table, columns) : WriterLayout.byBucket(table, columns);
        return new TarnWriteBuilder(
                table,
                columns,
                layout,
                info.queryId(),
                TarnWriteBuilder.asksForDynamicOverwrite(info, use == Use.PATH));
    }

    @Override
    public RowLevelOperationBuilder newRowLevelOperationBuilder(RowLevelOperationInfo info) {
        return () -> {
            rowOperation = new RowOperation(job().with(info.options()), info.command());
            return rowOperation;
        };
    }

    /** Only whole partitions go without a job. Spark insists on it for the whole table. */
    @Override
    public boolean canDeleteWhere(Predicate[] predicates) {
        return TarnWriteBuilder.matchAll(predicates)
                || (onPartitions(predicates).isPresent()
                        && job().table().editor().dropsPartitions());
    }

    @Override
    public void deleteWhere(Predicate[] predicates) {
        try {
            job().table().editor().delete(onPartitions(predicates).orElseThrow());
        } finally {
            if (rowOperation != null) {
                rowOperation.abandon();
            }
        }
    }

    private Optional<io.tarn.predicate.Predicate> onPartitions(Predicate[] predicates) {
        return new Conditions(job().schema().partitionType()).all(predicates);
    }
}
