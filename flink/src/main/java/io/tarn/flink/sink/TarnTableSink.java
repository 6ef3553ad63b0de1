package io.tarn.flink.sink;

import static java.util.Objects.requireNonNull;

import io.tarn.error.TarnException;
import io.tarn.flink.job.Edit;
import io.tarn.flink.job.FlinkOptions;
import io.tarn.flink.job.JobTable;
import io.tarn.flink.types.Conditions;
import io.tarn.flink.types.FlinkTypes;
import io.tarn.internal.engine.EditRules;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.operation.ChangeByValue;
import io.tarn.predicate.Predicate;
import io.tarn.procedure.PartitionArguments;
import io.tarn.table.Commit;
import io.tarn.table.RowChange;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.RowLevelModificationScanContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsDeletePushDown;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelDelete;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelUpdate;
import org.apache.flink.table.connector.sink.abilities.SupportsTruncate;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Collects what a statement asks of a table, and makes the sink for it. */
public final class TarnTableSink
        implements DynamicTableSink,
                SupportsOverwrite,
                SupportsPartitioning,
                SupportsTruncate,
                SupportsDeletePushDown,
                SupportsRowLevelDelete,
                SupportsRowLevelUpdate {
    private final JobTable table;
    private final ResolvedSchema declared;
    private boolean overwrites;
    /** Those that a PARTITION clause names, or that a DELETE drops. */
    private Predicate partitions = Predicate.and();

    private @Nullable Edit edit;
    private List<String> assigned = List.of();
    private List<Column> required = List.of();

    public TarnTableSink(JobTable table, ResolvedSchema declared) {
        this.declared = declared;
        this.table = table;
    }

    @Override
    public TarnTableSink copy() {
        TarnTableSink copy = new TarnTableSink(table, declared);
        copy.required = required;
        copy.overwrites = overwrites;
        copy.partitions = partitions;
        copy.edit = edit;
        copy.assigned = assigned;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "Tarn " + table.name();
    }

    private boolean deduplicates() {
        return table.options()
                .getOrDefault("merge-engine", "deduplicate")
                .strip()
                .equalsIgnoreCase("deduplicate");
    }

    /** An update's old row matters only to an engine that retracts it, and to a changelog of the input. */
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        if (edit != null) {
            return requested;
        }
        if (!table.schema().hasPrimaryKey()) {
            return Boolean.parseBoolean(table.options().get("ignore-delete")) ? requested : ChangelogMode.insertOnly();
        }
        boolean needsOldRows = ChangeOptions.producer(table.schema()) == ChangeOptions.Producer.INPUT
                || new EditRules(table.name(), table.schema()).hasAggregates();
        ChangelogMode.Builder accepted = ChangelogMode.newBuilder();
        requested.getContainedKinds().stream()
                .filter(kind -> needsOldRows || kind != RowKind.UPDATE_BEFORE)
                .forEach(accepted::addContainedKind);
        return accepted.build();
    }

    @Override
    public void applyOverwrite(boolean overwrite) {
        overwrites = overwrite;
    }

    @Override
    public void applyStaticPartition(Map<String, String> values) {
        partitions = PartitionArguments.matching(table.table(), values);
    }

    @Override
    public void executeTruncation() {
        if (table.table() instanceof PlainTable) {
            table.table().newCommit().overwriteAll().commit();
        } else {
            table.table().editor().truncate();
        }
    }

    /** Whole partitions are dropped without a job. */
    @Override
    public boolean applyDeleteFilters(List<ResolvedExpression> filters) {
        Optional<Predicate> dropped = new Conditions(table.schema().partitionType())
                .exactly(filters)
                .filter(unused -> table.table().editor().dropsPartitions());
        partitions = dropped.orElse(partitions);
        return dropped.isPresent();
    }

    @Override
    public Optional<Long> executeDeletion() {
        OptionalLong rows = table.table().editor().delete(partitions).deletedRows();
        return rows.isPresent() ? Optional.of(rows.getAsLong()) : Optional.empty();
    }

    @Override
    public RowLevelDeleteInfo applyRowLevelDelete(@Nullable RowLevelModificationScanContext context) {
        begin(context, RowChange.Operation.DELETE, List.of());
        return new RowLevelDeleteInfo() {
            @Override
            public Optional<List<Column>> requiredColumns() {
                return Optional.of(required);
            }
        };
    }

    @Override
    public RowLevelUpdateInfo applyRowLevelUpdate(
            List<Column> updated, @Nullable RowLevelModificationScanContext context) {
        begin(context, RowChange.Operation.UPDATE, updated);
        return new RowLevelUpdateInfo() {
            @Override
            public Optional<List<Column>> requiredColumns() {
                return Optional.of(required);
            }
        };
    }

    private void begin(
            @Nullable RowLevelModificationScanContext context, RowChange.Operation operation, List<Column> updated) {
        assigned = updated.stream().map(Column::getName).toList();
        edit = ((Edit.Context) requireNonNull(context)).begin(table.table(), operation, assigned);
        required = Stream.concat(updated.stream(), oldValues(edit)).toList();
    }

    /** Flink cannot add a hidden column to a table with computed ones. There, the change must make do with the row's own. */
    private Stream<Column> oldValues(Edit begun) {
        if (declared.getColumns().stream().allMatch(Column::isPhysical)) {
            return Stream.of(begun.column());
        }
        List<String> names = begun.isServedBy(declared.getColumnNames(), assigned)
                ? begun.carried().names()
                : ChangeByValue.identifyingColumns(table.schema(), assigned);
        return names.stream().map(name -> declared.getColumn(name).orElseThrow());
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        if (overwrites && !context.isBounded()) {
            throw TarnException.unsupported(
                    "A stream cannot overwrite " + table.name() + ". Set 'execution.runtime-mode' to 'batch'.");
        }
        return (DataStreamSinkProvider) (ids, rows) -> {
            if (edit != null) {
                return new Sinks(table, ids)
                        .edit(
                                rows,
                                edit,
                                assigned,
                                RowType.of(required.stream()
                                        .map(FlinkTypes::toField)
                                        .toList()));
            }
            refuseMaterializer(rows);
            return new Sinks(table, ids).write(rows, replacement());
        };
    }

    /** Flink's materializer keeps each key's last row, so it would change what the other engines add up. */
    private void refuseMaterializer(DataStream<RowData> rows) {
        // A step that stamps rows with their event time may follow it.
        Transformation<?> last = rows.getTransformation();
        if (!deduplicates()
                && Stream.concat(Stream.of(last), last.getInputs().stream())
                        .anyMatch(step -> step.getName().startsWith("SinkMaterializer"))) {
            throw TarnException.invalidArgument(
                    "Flink would keep only the last row of each key before the merge engine of " + table.name()
                            + " sees them. Set 'table.exec.sink.upsert-materialize' to 'NONE'.");
        }
    }

    private Replacement replacement() {
        Predicate named = partitions;
        if (!overwrites) {
            return Replacement.NOTHING;
        }
        return FlinkOptions.DYNAMIC_OVERWRITE.get(table.options())
                ? Commit::overwriteWrittenPartitions
                : commit -> commit.overwrite(named);
    }
}
