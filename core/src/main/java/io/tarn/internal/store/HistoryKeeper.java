package io.tarn.internal.store;

import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whoever changes the tags, branches and past of one branch of a table: its files, or its catalog's server. */
public interface HistoryKeeper {
    /** Without an id the latest snapshot is tagged, and without a retention the table's default holds. */
    Tag createTag(String name, @Nullable Long snapshotId, @Nullable Duration retention);

    void deleteTag(String name);

    /** Without a tag, the branch starts empty. */
    void createBranch(String name, @Nullable String tag);

    void deleteBranch(String name);

    /** Returns the new latest snapshot. */
    Snapshot fastForward(String branch);

    /** The target may live on in a tag only. */
    void rollbackTo(Snapshot target);
}
