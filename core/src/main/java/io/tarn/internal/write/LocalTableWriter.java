package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.TableWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table writer. An unpartitioned append table needs no buffer, so its rows go straight to a file. */
public final class LocalTableWriter implements TableWriter {
    private final TableStore store;
    private final Supplier<LiveFiles> table;
    private final BatchCheck check;
    private final NewFiles newFiles;
    private final DynamicBuckets dynamicBuckets;
    private final Map<BucketId, Long> nextSequences = new HashMap<>();
    private final @Nullable RollingWriter direct;
    private @Nullable WriteBuffer buffer;
    private long rowCount;
    private boolean usable = true;

    /** {@code table} gives the state to build on, and is asked once for each message. */
    public LocalTableWriter(TableStore store, Supplier<LiveFiles> table) {
        TableSchema schema = store.schema();
        this.store = store;
        this.table = table;
        check = new BatchCheck(store.name(), schema);
        newFiles = new NewFiles(store);
        dynamicBuckets = new DynamicBuckets(store);
        direct = !schema.hasPrimaryKey() && schema.partitionKeys().isEmpty()
                ? newFiles.newWriter(new BucketId(BinaryRow.EMPTY, 0), -1, DataFile.Source.WRITTEN)
                : null;
    }

    @Override
    public void write(Batch batch) {
        begin();
        check.check(batch, rowCount);
        if (direct != null) {
            direct.write(batch);
        } else if (batch.rowCount() > 0) {
            if (buffer == null) {
                buffer = new WriteBuffer(store, newFiles, new Router(store, table, dynamicBuckets), nextSequences);
            }
            buffer.write(batch);
        }
        rowCount += batch.rowCount();
        usable = true;
    }

    @Override
    public WrittenFiles prepareCommit() {
        begin();
        List<ManifestEntry> dataFiles = direct != null ? direct.finish() : buffer != null ? buffer.finish() : List.of();
        List<IndexEntry> assumedIndex = dynamicBuckets.assumedFiles();
        WrittenFiles message = new WrittenFiles(
                store.paths().root(),
                store.snapshots().latest().map(Snapshot::id).orElse(0L),
                rowCount,
                dataFiles,
                buffer == null ? List.of() : buffer.changelogFiles(),
                dynamicBuckets.writeChanges(newFiles),
                assumedIndex);
        newFiles.handOver();
        buffer = null;
        rowCount = 0;
        usable = true;
        return message;
    }

    /** A step that throws leaves the writer unusable, so that a part of its rows can never be committed. */
    private void begin() {
        if (!usable) {
            throw new IllegalStateException("This writer of " + store.name() + " has failed or is closed");
        }
        usable = false;
    }

    @Override
    public void close() {
        usable = false;
        buffer = null;
        try (newFiles;
                dynamicBuckets) {
            if (direct != null) {
                direct.close();
            }
        }
    }
}
