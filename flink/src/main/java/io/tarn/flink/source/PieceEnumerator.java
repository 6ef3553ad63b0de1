package io.tarn.flink.source;

import static java.util.Objects.requireNonNull;

import io.tarn.cluster.Lease;
import io.tarn.table.ChangeStream;
import io.tarn.table.StreamPosition;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Plans on Flink's worker thread, and hands each reader one piece at a time. */
final class PieceEnumerator implements SplitEnumerator<Piece, Backlog> {
    /** A stream plans no further ahead than this. */
    private static final int MAX_WAITING = 1000;

    private final SplitEnumeratorContext<Piece> context;
    private final Read read;
    private final Lease<Table> table;
    private final @Nullable ChangeStream stream;
    private final boolean isCheckpointed;
    private final PieceQueue queue;
    /** The readers that have asked and got nothing. */
    private final Set<Integer> idle = new TreeSet<>();
    /** What each reader was given last. One that is neither here nor idle may hold restored pieces. */
    private final Map<Integer, Piece> given = new HashMap<>();

    private final NavigableMap<Long, StreamPosition> toAcknowledge = new TreeMap<>();
    private @Nullable StreamPosition position;
    private Runnable releaseHold = () -> {};
    private boolean isComplete;
    private int readerCount;
    private long drainingCheckpoint = Long.MAX_VALUE;
    private volatile int waitingCount;

    PieceEnumerator(SplitEnumeratorContext<Piece> context, Read read, Backlog restored, boolean isCheckpointed) {
        this.context = context;
        this.read = read;
        this.isCheckpointed = isCheckpointed;
        table = read.table().open();
        stream = read instanceof StreamRead changes
                ? table.map(opened -> changes.open(opened, restored.position())).get()
                : null;
        position = stream == null ? null : stream.position();
        isComplete = restored.isComplete();
        // Once pieces have moved to other readers, going back to the old parallelism does not undo that.
        readerCount = stream == null || restored.readerCount() == context.currentParallelism()
                ? context.currentParallelism()
                : 0;
        queue = new PieceQueue(context.currentParallelism());
        restored.pieces().forEach(queue::add);
    }

    @Override
    public void start() {
        context.metricGroup().setUnassignedSplitsGauge(() -> (long) waitingCount);
        // A batch job's tasks run one after another, and only this lives as long as the job.
        if (read instanceof BatchRead.Edited edited) {
            releaseHold = table.get().editor().takeOverHold(edited.edit().hold());
        }
        if (isComplete) {
            return;
        }
        if (read instanceof BatchRead batch) {
            context.callAsync(
                    () -> new Backlog(Piece.of(batch.scanOf(table.get()).plan()), null, true, 0), this::accept);
        } else {
            context.callAsync(this::planSteps, this::accept, 0, StreamRead.intervalMillis(table.get()));
        }
    }

    private Backlog planSteps() {
        ChangeStream changes = requireNonNull(stream);
        List<Piece> pieces = new ArrayList<>();
        while (waitingCount + pieces.size() < MAX_WAITING) {
            ChangeStream.Step step = changes.next().orElse(null);
            if (step == null) {
                break;
            }
            pieces.addAll(Piece.of(changes, step));
        }
        return new Backlog(pieces, changes.position(), changes.hasEnded(), 0);
    }

    private void accept(Backlog planned, @Nullable Throwable failure) {
        rethrow(failure);
        planned.pieces().forEach(queue::add);
        position = planned.position();
        isComplete = planned.isComplete();
        assign();
    }

    private void rethrow(@Nullable Throwable failure) {
        if (failure != null) {
            throw new FlinkRuntimeException(
                    "Cannot read " + read.table().name() + ": " + failure.getMessage(), failure);
        }
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        given.remove(reader);
        idle.add(reader);
        if (!isCheckpointed && idle.size() == context.currentParallelism()) {
            readerCount = context.currentParallelism();
        }
        assign();
    }

    /** After a change of parallelism, lanes move only once all that their old readers held has gone downstream. */
    private void assign() {
        idle.retainAll(context.registeredReaders().keySet());
        for (int reader : readerCount == context.currentParallelism() ? List.copyOf(idle) : List.<Integer>of()) {
            Piece piece = queue.take(reader);
            if (piece != null) {
                idle.remove(reader);
                given.put(reader, piece);
                context.assignSplit(piece, reader);
            } else if (isComplete) {
                idle.remove(reader);
                context.signalNoMoreSplits(reader);
            }
        }
        waitingCount = queue.size();
    }

    @Override
    public void addSplitsBack(List<Piece> pieces, int reader) {
        idle.remove(reader);
        given.remove(reader);
        queue.giveBack(pieces);
        drainingCheckpoint = Long.MAX_VALUE;
        assign();
    }

    @Override
    public void addReader(int reader) {}

    @Override
    public Backlog snapshotState(long checkpoint) {
        List<Piece> waiting = queue.all();
        if (idle.size() == context.currentParallelism()) {
            drainingCheckpoint = Math.min(drainingCheckpoint, checkpoint);
        }
        if (position != null && idle.size() + given.size() == context.currentParallelism()) {
            toAcknowledge.put(
                    checkpoint,
                    Stream.concat(waiting.stream(), given.values().stream())
                            .map(piece -> requireNonNull(piece.step()))
                            .min(Comparator.comparingLong(StreamPosition::nextSnapshotId))
                            .orElse(position));
        }
        return new Backlog(waiting, position, isComplete, readerCount);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        if (checkpoint >= drainingCheckpoint && readerCount != context.currentParallelism()) {
            readerCount = context.currentParallelism();
            assign();
        }
        Map.Entry<Long, StreamPosition> reached = toAcknowledge.floorEntry(checkpoint);
        if (reached != null) {
            context.callAsync(
                    Executors.callable(() -> requireNonNull(stream).acknowledge(reached.getValue())),
                    (done, failure) -> rethrow(failure));
            toAcknowledge.headMap(checkpoint, true).clear();
        }
    }

    @Override
    public void close() {
        try (table) {
            releaseHold.run();
        }
    }
}
