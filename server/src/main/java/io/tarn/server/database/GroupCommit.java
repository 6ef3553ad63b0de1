package io.tarn.server.database;

import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Runs the small writes of concurrent requests in one transaction, so that they wait for one sync between them. */
final class GroupCommit {
    private final ServerDatabase database;
    private final List<Write> waiting = new ArrayList<>();
    private boolean hasLeader;

    private static final class Write {
        final Consumer<Sql> work;
        /** What the caller is to do once its wait is over. */
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

        Write(Consumer<Sql> work) {
            this.work = work;
        }
    }

    private enum Outcome {
        DONE,
        LEAD,
        RUN_ALONE
    }

    GroupCommit(ServerDatabase database) {
        this.database = database;
    }

    /** Returns once the work is durable. It may run twice, the first time in a transaction that is rolled back. */
    void run(Consumer<Sql> work) {
        Write write = new Write(work);
        Outcome outcome = join(write) ? Outcome.LEAD : write.outcome.join();
        if (outcome == Outcome.LEAD) {
            outcome = lead();
        }
        if (outcome == Outcome.RUN_ALONE) {
            commit(List.of(write));
        }
    }

    /** Returns whether the caller leads. */
    private synchronized boolean join(Write write) {
        waiting.add(write);
        boolean leads = !hasLeader;
        hasLeader = true;
        return leads;
    }

    private Outcome lead() {
        List<Write> group = takeWaiting();
        Outcome outcome = Outcome.RUN_ALONE;
        try {
            commit(group);
            outcome = Outcome.DONE;
        } catch (TarnException e) {
            // Alone, only the write that is at fault fails.
        } finally {
            handOver();
            for (Write write : group) {
                write.outcome.complete(outcome);
            }
        }
        return outcome;
    }

    private synchronized List<Write> takeWaiting() {
        List<Write> group = List.copyOf(waiting);
        waiting.clear();
        return group;
    }

    private synchronized void handOver() {
        hasLeader = !waiting.isEmpty();
        if (hasLeader) {
            waiting.get(0).outcome.complete(Outcome.LEAD);
        }
    }

    private void commit(List<Write> group) {
        database.transaction(sql -> {
            group.forEach(write -> write.work.accept(sql));
            return true;
        });
    }
}
