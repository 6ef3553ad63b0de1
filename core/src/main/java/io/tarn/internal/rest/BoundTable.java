package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One table, by its id. The protocol calls tables by name, so this checks that the name has not come to mean another.
 * Thread-safe.
 */
final class BoundTable {
    private final RestClient client;
    private final boolean isStaged;
    private volatile TableEntry entry;

    /** A staged table's temporary name is never given to another. */
    BoundTable(RestClient client, TableEntry entry, boolean isStaged) {
        this.client = client;
        this.entry = entry;
        this.isStaged = isStaged;
    }

    RestClient client() {
        return client;
    }

    /** The table as it was last seen. */
    TableEntry entry() {
        return entry;
    }

    /** A path below the branch that a handle's name gives. */
    String path(TableName handle, String... below) {
        return client.path(entry.name().onBranch(handle.branch()), below);
    }

    /** The table as it is now, or a failure if its name no longer means it. */
    TableEntry confirm() {
        if (!isStaged) {
            TableEntry now = calling(() -> client.table(entry.name()));
            if (!now.id().equals(entry.id())) {
                throw gone();
            }
            entry = now;
        }
        return entry;
    }

    /** Makes a call by the table's name. Finding no table there means that this one is gone. */
    <T> T calling(Supplier<T> call) {
        try {
            return call.get();
        } catch (TarnException e) {
            boolean isGone = e.code() == ErrorCode.NOT_FOUND
                    && Set.of("TABLE", "DATABASE").contains(RestFailure.resourceType(e));
            throw isGone ? RestFailure.reworded(e, gone()) : e;
        }
    }

    DataToken dataToken() {
        DataToken token = calling(() -> client.dataToken(entry.name()));
        confirm();
        return token;
    }

    TarnException gone() {
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                entry.name() + " was dropped, renamed or replaced meanwhile. Load the table again.");
    }
}
