package io.tarn.bench.engine;

import java.nio.file.Path;

/** What a system does with a table's snapshots. */
public interface Histories {
    /** Plans a scan of the table as it was at a time, and returns how many rows its files hold. */
    long planAt(Path warehouse, long timeMillis);

    /** Reads the system table of snapshots, and returns how many rows it has. */
    long list(Path warehouse);

    /** Expires all but the latest snapshot, and returns how many went. */
    long expire(Path warehouse);
}
