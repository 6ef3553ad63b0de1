package io.tarn.testing.model;

import io.tarn.data.Batch;
import io.tarn.internal.schema.BucketMode;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.testing.TableFixtures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Steps that change rows by writing them, alone or in a race. */
record RowSteps(Trial trial) {
    void write() {
        Batch[] batches =
                Stream.generate(trial::batch).limit(1 + trial.random.nextInt(2)).toArray(Batch[]::new);
        trial.table().write(batches);
        Arrays.stream(batches).forEach(trial.model()::apply);
    }

    void overwrite() {
        Batch batch = trial.batch();
        Commit commit = trial.table().newCommit().add(prepare(batch));
        if (trial.random.nextInt(3) == 0) {
            commit.overwriteAll().commit();
            trial.model().clear();
        } else {
            commit.overwriteWrittenPartitions().commit();
            trial.model().clearPartitionsOf(batch);
        }
        trial.model().apply(batch);
    }

    /** Several writers start from one snapshot. Whichever is committed later must win. */
    void commitInAnotherOrder() {
        List<Map.Entry<Batch, CommitMessage>> writes = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Batch batch = trial.batch();
            writes.add(Map.entry(batch, prepare(batch)));
        }
        Collections.shuffle(writes, trial.random);
        trial.table().newCommit().add(writes.get(0).getValue()).commit();
        trial.table()
                .newCommit()
                .add(writes.get(1).getValue())
                .add(writes.get(2).getValue())
                .commit();
        writes.forEach(write -> trial.model().apply(write.getKey()));
    }

    /** Lets something else happen between a write and its commit. */
    void writeAround(Runnable meanwhile) {
        Table table = trial.table();
        Batch batch = trial.batch();
        CommitMessage message = prepare(batch);
        meanwhile.run();
        table.newCommit().add(message).commit();
        trial.model().apply(batch);
    }

    /** A streaming writer, whose messages are committed late, or never, while others write too. */
    void reuseOneWriter() {
        Deque<Map.Entry<Batch, CommitMessage>> prepared = new ArrayDeque<>();
        try (TableWriter writer = trial.table().newWriter()) {
            for (int i = 0; i < 3; i++) {
                Batch batch = trial.batch();
                writer.write(batch);
                prepared.add(Map.entry(batch, writer.prepareCommit()));
                switch (trial.random.nextInt(5)) {
                    case 0 ->
                        trial.table()
                                .newCommit()
                                .add(prepared.removeLast().getValue())
                                .abort();
                    case 1 -> write();
                    case 2 -> commitAll(prepared);
                    default -> {}
                }
            }
        }
        commitAll(prepared);
    }

    private void commitAll(Deque<Map.Entry<Batch, CommitMessage>> prepared) {
        for (var write = prepared.poll(); write != null; write = prepared.poll()) {
            trial.table().newCommit().add(write.getValue()).commit();
            trial.model().apply(write.getKey());
        }
    }

    /** In a postponed table, these rows stay unseen until something places them. */
    void writePending() {
        Batch batch = trial.batch();
        trial.table()
                .withOptions(
                        trial.shape.mode == BucketMode.POSTPONE
                                ? Map.of("postpone.batch-write-fixed-bucket", "false")
                                : Map.of())
                .write(batch);
        trial.model().apply(batch);
    }

    private CommitMessage prepare(Batch batch) {
        return TableFixtures.shipped(TableFixtures.prepare(trial.table(), batch), CommitMessage.class);
    }
}
