package io.tarn.table;

import io.tarn.data.Batch;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.Map;
import java.util.Optional;

/** A table, with the schema that it had when it was loaded. Thread-safe; keep one, since it caches metadata. */
public interface Table {
    TableName name();

    Location location();

    TableSchema schema();

    /** The newest snapshot now; none before the first commit. */
    Optional<Snapshot> latestSnapshot();

    /** This table with options that hold for its readers and writers only, such as {@code write-buffer-size}. */
    Table withOptions(Map<String, String> options);

    /** A scan of all columns and rows of the latest snapshot, or of the one that an option such as {@code scan.tag-name} chooses. */
    Scan newScan();

    /** A streaming read of all columns: by default the latest rows, and then their changes. */
    StreamScan newStreamScan();

    /** Lookups by primary key, in the snapshot that is the latest now. */
    KeyLookup newLookup();

    /** A writer whose messages are to be added to the table's rows. */
    TableWriter newWriter();

    Commit newCommit();

    /** Writes batches and commits them, in one snapshot. */
    default void write(Batch... batches) {
        try (TableWriter writer = newWriter()) {
            for (Batch batch : batches) {
                writer.write(batch);
            }
            Commit commit = newCommit().add(writer.prepareCommit());
            try {
                commit.commit();
            } finally {
                commit.abort();
            }
        }
    }

    /** Deletes, updates and merges. */
    TableEditor editor();

    /** A full compaction of the latest snapshot: each bucket into one sorted run, or small append files into large. */
    Compaction planCompaction();
}
