package io.tarn.internal.history;

import io.tarn.internal.store.HistoryKeeper;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Changes history straight in storage. */
public record StoredHistory(TableStore store) implements HistoryKeeper {
    @Override
    public Tag createTag(String name, @Nullable Long snapshotId, @Nullable Duration retention) {
        return new Tags(store).create(name, snapshotId, retention);
    }

    @Override
    public void deleteTag(String name) {
        new Tags(store).delete(name);
    }

    @Override
    public void createBranch(String name, @Nullable String tag) {
        new Branches(store).create(name, tag);
    }

    @Override
    public void deleteBranch(String name) {
        new Branches(store).delete(name);
    }

    @Override
    public Snapshot fastForward(String branch) {
        return new FastForward(store, branch).run();
    }

    @Override
    public void rollbackTo(Snapshot target) {
        new Rollback(store).to(target);
    }
}
