package io.tarn.testing.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.TarnException;
import io.tarn.operation.History;
import io.tarn.operation.Upkeep;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.storage.FileStatus;
import io.tarn.testing.TableFixtures;
import io.tarn.types.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Tags, branches, going back, and cleanup. */
record HistorySteps(Trial trial) {
    private static final String MAIN = TableName.MAIN_BRANCH;
    private static final Map<String, String> ONLY_LATEST =
            TableFixtures.options("snapshot.num-retained.min=1 snapshot.num-retained.max=1 snapshot.expire.limit=1000");

    private History history() {
        return History.of(trial.table());
    }

    void createTag(String name) {
        withSnapshot(snapshot -> history().createTag(name, snapshot.id(), null));
    }

    void replaceTag() {
        withTag(tag -> withSnapshot(snapshot -> history().replaceTag(tag.name(), snapshot.id(), null)));
    }

    void deleteTag() {
        withTag(tag -> history().deleteTag(tag.name()));
    }

    void createBranch(String name) {
        createTag(name);
        withTag(tag -> {
            history().createBranch(name, tag.name());
            trial.models.put(name, trial.settled.get(tag.snapshot()).copy());
            trial.switchTo(name);
        });
    }

    void deleteBranch() {
        String branch = trial.branch();
        if (!branch.equals(MAIN)) {
            trial.switchTo(MAIN);
            history().deleteBranch(branch);
            trial.models.remove(branch);
        }
    }

    void rollBack() {
        if (trial.random.nextBoolean()) {
            withSnapshot(snapshot -> rewound(history().rollbackTo(snapshot.id())));
        } else {
            withTag(tag -> rewound(history().rollbackToTag(tag.name())));
        }
    }

    void fastForward() {
        String branch = trial.branch();
        if (branch.equals(MAIN)) {
            return;
        }
        trial.switchTo(MAIN);
        while (true) {
            try {
                rewound(history().fastForward(branch));
                trial.reload();
                return;
            } catch (TarnException e) {
                // Main's older tags must keep their meaning, so the remedy is to delete the one that is named.
                Tag named = history().tags().stream()
                        .filter(tag -> e.getMessage().contains("older tag '" + tag.name() + "'"))
                        .findFirst()
                        .orElseThrow(() -> e);
                history().deleteTag(named.name());
            }
        }
    }

    private void rewound(Snapshot latest) {
        trial.models.put(trial.branch(), trial.settled.get(latest).copy());
        trial.mayHaveOrphans = true;
    }

    void expireSnapshots() {
        Upkeep.of(trial.table().withOptions(ONLY_LATEST)).expireSnapshots();
    }

    void expirePartitions() {
        if (trial.table().schema().partitionKeys().isEmpty()) {
            return;
        }
        Upkeep.of(trial.table().withOptions(Map.of("partition.expiration-time", "365 d")))
                .expirePartitions();
        TypeKind kind = trial.table().schema().partitionType().typeAt(0).kind();
        if (kind != TypeKind.INT) {
            trial.model()
                    .delete(
                            trial.columns(),
                            Predicate.equal(
                                    "p",
                                    kind == TypeKind.DATE
                                            ? LocalDate.parse(RandomTable.OLD_DAY)
                                            : RandomTable.OLD_DAY));
        }
    }

    void removeOrphans() {
        List<FileStatus> removed =
                Upkeep.of(trial.table()).removeOrphanFiles(Instant.now().plusSeconds(60), Upkeep.Writers.STOPPED);
        if (!trial.mayHaveOrphans) {
            assertThat(removed).as("orphans").isEmpty();
        }
    }

    /** Leaves only the main branch's latest snapshot. */
    void releaseAll() {
        trial.switchTo(MAIN);
        history().branches().forEach(history()::deleteBranch);
        trial.models.keySet().retainAll(Set.of(MAIN));
        history().tags().forEach(tag -> history().deleteTag(tag.name()));
        expireSnapshots();
        removeOrphans();
    }

    private void withSnapshot(Consumer<Snapshot> action) {
        pick(
                Trial.snapshots(trial.table()).stream()
                        .filter(trial.settled::containsKey)
                        .toList(),
                action);
    }

    private void withTag(Consumer<Tag> action) {
        pick(history().tags(), action);
    }

    private <T> void pick(List<T> items, Consumer<T> action) {
        if (!items.isEmpty()) {
            action.accept(trial.data.oneOf(items));
        }
    }
}
