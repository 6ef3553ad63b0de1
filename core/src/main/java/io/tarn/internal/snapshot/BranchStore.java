package io.tarn.internal.snapshot;

import io.tarn.error.TarnException;
import io.tarn.internal.layout.Moves;
import io.tarn.schema.TableName;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Map;

/**
 * The branches of a table. Each has a root with its own schemas, snapshots, tags and consumers; that of the main branch
 * is the table's directory. Manifests, index files and data files are shared. Thread-safe.
 */
public final class BranchStore {
    private final Location table;
    private final NamedFiles directories;

    public BranchStore(Storage storage, Location table) {
        this.table = table;
        directories = new NamedFiles(storage, table, "branch");
    }

    /** The directories of all branches but the main one, by name, in order. */
    public Map<String, FileStatus> list() {
        Map<String, FileStatus> branches = directories.list();
        Storage storage = directories.storage();
        if (!storage.renamesAtomically(table)) { // There a branch's directory appears and disappears file by file.
            branches.values().removeIf(branch -> !new Moves(storage).isTable(branch.location()));
        }
        return branches;
    }

    /** When a listed branch was made. Where directories have no time, its oldest schema tells. */
    public long createdMillis(FileStatus branch) {
        return branch.modifiedMillis() > 0
                ? branch.modifiedMillis()
                : directories.storage().list(branch.location().child("schema")).stream()
                        .mapToLong(FileStatus::modifiedMillis)
                        .min()
                        .orElse(0);
    }

    /** False if the table has certainly never had a second branch. */
    public boolean everExisted() {
        return directories.storage().exists(table.child("branch"));
    }

    public Location root(String branch) {
        return branch.equals(TableName.MAIN_BRANCH) ? table : directories.locate(branch);
    }

    public TarnException missing(String branch) {
        return directories.missing(branch);
    }
}
