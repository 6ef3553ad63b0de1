package io.tarn.flink.sink;

import io.tarn.cluster.Shuffle;
import io.tarn.error.TarnException;
import io.tarn.flink.job.Edit;
import io.tarn.flink.job.FlinkOptions;
import io.tarn.flink.job.JobTable;
import io.tarn.flink.job.Lanes;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Locale;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.source.legacy.InputFormatSourceFunction;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.LegacySourceTransformation;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.data.RowData;

/** Adds a table's sink to a job. */
public final class Sinks {
    /** For a batch job whose parallelism Flink is to choose as it goes. */
    private static final int DEFAULT_WRITERS = 8;

    private final JobTable table;
    private final ProviderContext ids;

    public Sinks(JobTable table, ProviderContext ids) {
        this.table = table;
        this.ids = ids;
    }

    public DataStreamSink<?> insert(DataStream<RowData> rows) {
        return write(rows, Replacement.NOTHING);
    }

    DataStreamSink<?> write(DataStream<RowData> rows, Replacement replacement) {
        table.table().newCommit();
        checkCommits(rows);
        int writers = FlinkOptions.SINK_PARALLELISM
                .find(table.options())
                .orElse(rows.getParallelism() > 0 ? rows.getParallelism() : DEFAULT_WRITERS);
        CommitOperator committer = new InsertCommitOperator(table, writers, replacement);
        SingleOutputStreamOperator<Tuple2<Integer, byte[]>> requests = stage(
                        "Commit", Lanes.shuffle(files(rows, writers)), Lanes.PARCELS, committer)
                .forceNonParallel();
        FlinkOptions.SINK_UID
                .find(table.options())
                .ifPresent(suffix -> requests.uid("commit_" + table.name() + "_" + suffix));
        return end(stage("Compact", Lanes.shuffle(requests), Types.VOID, new CompactOperator(table.handle()))
                .setParallelism(writers));
    }

    /** The stages are the same at any parallelism, so that Flink finds the committer's state after rescaling. */
    private DataStream<Tuple2<Integer, byte[]>> files(DataStream<RowData> rows, int writers) {
        if (Shuffle.columns(table.table()).isEmpty()) {
            SingleOutputStreamOperator<Tuple2<Integer, byte[]>> files =
                    beside(rows, "Write", new WriteOperator.Direct(table.handle()));
            FlinkOptions.SINK_PARALLELISM.find(table.options()).ifPresent(files::setParallelism);
            return files;
        }
        DataStream<Tuple2<Integer, byte[]>> batches =
                Lanes.shuffle(beside(rows, "Route", new RouteOperator(table.handle(), writers)));
        return stage("Write", batches, Lanes.PARCELS, new WriteOperator.Routed(table.handle(), writers))
                .setParallelism(writers);
    }

    DataStreamSink<?> edit(DataStream<RowData> rows, Edit edit, List<String> assigned, RowType type) {
        EditOperator changer = new EditOperator(table.handle(), edit, assigned, type);
        DataStream<Tuple2<Integer, byte[]>> files = changer.findsRowsAgain()
                ? stage("Change", rows.global(), Lanes.PARCELS, changer).forceNonParallel()
                : beside(rows, "Change", changer);
        return end(stage("Commit", Lanes.shuffle(files), Types.VOID, new EditCommitOperator(table.handle(), edit))
                .forceNonParallel());
    }

    /** Flink calls the source of a VALUES clause unbounded, like that of any input format. */
    private static boolean isEndless(Transformation<?> step) {
        return step instanceof WithBoundedness source
                && source.getBoundedness() == Boundedness.CONTINUOUS_UNBOUNDED
                && !(step instanceof LegacySourceTransformation<?> legacy
                        && legacy.getOperator().getUserFunction() instanceof InputFormatSourceFunction);
    }

    /** Refuses a job that would write files and never commit them. */
    private void checkCommits(DataStream<RowData> rows) {
        StreamExecutionEnvironment job = rows.getExecutionEnvironment();
        if (job.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH) {
            return;
        }
        boolean isCheckpointed = job.getCheckpointConfig().isCheckpointingEnabled();
        if (!isCheckpointed
                && rows.getTransformation().getTransitivePredecessors().stream().anyMatch(Sinks::isEndless)) {
            throw TarnException.invalidArgument("A stream commits to " + table.name()
                    + " at its checkpoints, and this job takes none. Set 'execution.checkpointing.interval'.");
        }
        ConfigOption<Boolean> lastCheckpoint = CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH;
        if (isCheckpointed && !job.getConfiguration().get(lastCheckpoint)) {
            throw TarnException.invalidArgument("The last rows for " + table.name()
                    + " are committed at a last checkpoint. Set '" + lastCheckpoint.key() + "' to true.");
        }
    }

    /** A stage that runs in the tasks of its input. */
    private SingleOutputStreamOperator<Tuple2<Integer, byte[]>> beside(
            DataStream<RowData> rows, String name, OneInputStreamOperator<RowData, Tuple2<Integer, byte[]>> operator) {
        SingleOutputStreamOperator<Tuple2<Integer, byte[]>> stage = stage(name, rows, Lanes.PARCELS, operator);
        stage.getTransformation()
                .setParallelism(rows.getParallelism(), rows.getTransformation().isParallelismConfigured());
        return stage;
    }

    private <I, O> SingleOutputStreamOperator<O> stage(
            String name, DataStream<I> input, TypeInformation<O> type, OneInputStreamOperator<I, O> operator) {
        SingleOutputStreamOperator<O> stage = input.transform(name + " " + table.name(), type, operator);
        ids.generateUid(name.toLowerCase(Locale.ROOT)).ifPresent(stage::uid);
        return stage;
    }

    private DataStreamSink<?> end(DataStream<Void> nothing) {
        DataStreamSink<?> end =
                nothing.sinkTo(new DiscardingSink<>()).name("End").setParallelism(nothing.getParallelism());
        ids.generateUid("end").ifPresent(end::uid);
        return end;
    }
}
