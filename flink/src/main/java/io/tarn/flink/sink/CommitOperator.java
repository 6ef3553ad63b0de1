package io.tarn.flink.sink;

import io.tarn.cluster.CompactionRequest;
import io.tarn.cluster.StreamCommitter;
import io.tarn.cluster.TableHandle;
import io.tarn.flink.job.Serialized;
import io.tarn.table.CommitMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Collects the writers' messages, and passes the compactions that its commits leave on to the compactors. */
@SuppressWarnings("NullAway.Init")
abstract class CommitOperator extends TableOperator<Tuple2<Integer, byte[]>, Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final int compactorCount;
    private transient List<Handover> received;
    private transient @Nullable Long watermark;
    private transient Counter commits;
    private transient volatile long lastCommitMillis;
    private transient volatile long lastSnapshotId;

    CommitOperator(TableHandle handle, int compactorCount) {
        super(handle);
        this.compactorCount = compactorCount;
    }

    @Override
    public void open() {
        received = new ArrayList<>();
        MetricGroup group = metrics.addGroup("tarn");
        commits = group.counter("commits");
        group.gauge("lastCommitDuration", () -> lastCommitMillis);
        group.gauge("lastCommittedSnapshotId", () -> lastSnapshotId);
    }

    @Override
    public final void processElement(StreamRecord<Tuple2<Integer, byte[]>> parcel) {
        received.add(Serialized.read(parcel.getValue().f1, Handover.class));
    }

    /** The greatest watermark only says that the input has ended. */
    @Override
    public final void processWatermark(Watermark mark) {
        if (mark.getTimestamp() != Long.MAX_VALUE && mark.getTimestamp() != Long.MIN_VALUE) {
            watermark = mark.getTimestamp();
        }
    }

    final @Nullable Long watermark() {
        return watermark;
    }

    /** The messages since the last call, oldest first. After an aborted checkpoint a writer may have two. */
    final List<CommitMessage> takeMessages() {
        List<CommitMessage> messages = received.stream()
                .sorted(Comparator.comparingLong(Handover::checkpoint))
                .map(Handover::message)
                .toList();
        received.clear();
        return messages;
    }

    final List<CompactionRequest> measured(Supplier<StreamCommitter.Outcome> commit) {
        long startNanos = System.nanoTime();
        StreamCommitter.Outcome outcome = commit.get();
        lastCommitMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
        outcome.snapshot().ifPresent(snapshot -> {
            commits.inc();
            lastSnapshotId = snapshot.id();
        });
        return outcome.compactions();
    }

    /** A compactor gets its requests in one parcel, so that it can commit them together. */
    final void send(List<CompactionRequest> requests) {
        requests.stream()
                .collect(Collectors.groupingBy(request -> request.compactorAmong(compactorCount)))
                .forEach((compactor, own) ->
                        emit(Tuple2.of(compactor, Serialized.bytesOf(own.toArray(CompactionRequest[]::new)))));
    }
}
