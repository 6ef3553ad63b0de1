package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.Deduplicator;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.store.TableStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One bucket's buffered rows, and the files that earlier flushes made of them. */
final class BucketWriter {
    private final TableStore store;
    private final NewFiles newFiles;
    private final Router.Route route;
    private final List<ManifestEntry> files = new ArrayList<>();
    private @Nullable BatchBuilder buffer;
    private int capacityRows;
    private long retainedBytes;
    private long nextSequence;
    private int flushes;

    BucketWriter(TableStore store, NewFiles newFiles, Router.Route route, long firstSequence) {
        this.store = store;
        this.newFiles = newFiles;
        this.route = route;
        this.nextSequence = firstSequence;
    }

    BucketId bucket() {
        return route.bucket();
    }

    long nextSequence() {
        return nextSequence;
    }

    long retainedBytes() {
        return retainedBytes;
    }

    /** The part of {@link #retainedBytes()} that holds rows. */
    long usedBytes() {
        return buffer == null ? 0 : (long) ((double) retainedBytes * buffer.rowCount() / capacityRows);
    }

    boolean hasRoomFor(int rows) {
        return buffer != null && buffer.rowCount() + rows <= capacityRows;
    }

    /** If the buffer is too small, it becomes {@code growth} times what is needed. */
    void append(Batch batch, int from, int count, double growth) {
        if (buffer == null) {
            buffer = new BatchBuilder(store.schema().columns());
            capacityRows = count;
        } else if (!hasRoomFor(count)) {
            capacityRows = (int) ((buffer.rowCount() + count) * growth);
            buffer.growTo(capacityRows);
        }
        buffer.append(batch, from, count);
        retainedBytes = buffer.retainedBytes();
    }

    /** Writes the buffered rows as one run, and frees their memory. */
    void flush() {
        if (buffer == null) {
            return;
        }
        Batch rows = buffer.build();
        long bytesPerRow = retainedBytes / capacityRows;
        buffer = null;
        retainedBytes = 0;
        try (RollingWriter writer = newFiles.newWriter(route.bucket(), route.totalBuckets(), DataFile.Source.WRITTEN)) {
            if (store.schema().hasPrimaryKey()) {
                Deduplicator deduplicator = new Deduplicator(store.schema().keyType());
                List<Vector> keys = rows.select(
                                rows.type().indexesOf(store.schema().trimmedKey()))
                        .columns();
                int count = deduplicator.pick(keys, null, rows.kinds(), Retractions.KEEP);
                writer.write(asRecords(rows), deduplicator.winners(), count, bytesPerRow);
            } else {
                writer.write(rows, IntStream.range(0, rows.rowCount()).toArray(), rows.rowCount(), bytesPerRow);
            }
            files.addAll(writer.finish());
        }
        flushes++;
    }

    /**
     * Sequence numbers only order the versions of a key, and a run holds a key once. So all its rows share one number,
     * which costs no space in the file.
     */
    private Batch asRecords(Batch rows) {
        int count = rows.rowCount();
        long[] sequences = new long[count];
        Arrays.fill(sequences, nextSequence++);
        List<Vector> columns = new ArrayList<>();
        columns.add(new LongVector(count, sequences, null));
        columns.add(rows.kinds() != null ? rows.kinds() : new IntVector(count, new int[count], null));
        columns.addAll(rows.columns());
        return new Batch(SystemColumns.recordType(rows.type()), count, columns);
    }

    int runCount() {
        return flushes;
    }

    /** Merges the runs into one, so that a large write leaves few files. */
    void mergeRuns() {
        List<ManifestEntry> merged = new FileRewriter(store, newFiles, DataFile.Source.WRITTEN)
                .run(FileRewriter.plan(store.schema(), files, Retractions.KEEP), Retractions.KEEP, rows -> {});
        files.removeAll(merged);
        newFiles.discard(files);
        files.clear();
        files.addAll(merged);
    }

    List<ManifestEntry> files() {
        return files;
    }
}
