package io.tarn.server.console;

import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.table.StoredTable;
import io.tarn.server.http.ApiException;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets few requests at a time read tables, so that the console cannot take the heap and the cores from commits. */
final class Turns {
    private static final int AT_ONCE = 2;
    private static final long WAIT_SECONDS = 10;
    private static final long PLANNING_BYTES_EACH_FILE = 1 << 10;

    private final Semaphore free = new Semaphore(AT_ONCE, true);
    private final long bytesEachTurn;
    private final long filesEachTurn;

    /** The lists of files that are read at one time fit in this memory, and so does the data that is being decoded. */
    Turns(long memoryBytes) {
        bytesEachTurn = memoryBytes / AT_ONCE;
        filesEachTurn = bytesEachTurn / PLANNING_BYTES_EACH_FILE;
    }

    <T> T take(Table table, Supplier<T> work) {
        return take(table, null, work);
    }

    /** @param snapshot the one that is read, if it may not be the latest */
    <T> T take(Table table, @Nullable Snapshot snapshot, Supplier<T> work) {
        long files = table instanceof StoredTable stored
                ? (snapshot == null ? LiveFiles.latest(stored.store()) : new LiveFiles(stored.store(), snapshot))
                        .entryCount()
                : 0;
        if (files > filesEachTurn * AT_ONCE) {
            throw new ApiException(
                    501,
                    table.name()
                            + " has too many files for this server's memory. Read it from a client, or give the server a larger heap.");
        }
        int turns = files > filesEachTurn ? AT_ONCE : 1;
        try {
            if (!free.tryAcquire(turns, WAIT_SECONDS, TimeUnit.SECONDS)) {
                throw new ApiException(503, "The server is busy reading other tables. Try again.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(503, "The server is stopping. Try again.");
        }
        try {
            return Allowance.within(bytesEachTurn, work);
        } finally {
            free.release(turns);
        }
    }
}
