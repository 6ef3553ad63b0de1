package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.engine.MergeFunction;
import io.tarn.internal.engine.Merged;
import io.tarn.internal.engine.Restarts;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.internal.engine.Versions;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.store.WriterSlot;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One bucket's buffered rows, and the files that earlier flushes made of them. */
final class BucketWriter {
    /** An engine that computes new rows needs memory for them, beside the buffer. */
    private static final int KEYS_MERGED_AT_ONCE = 32 * 1024;

    private final TableStore store;
    private final NewFiles newFiles;
    private final Router.Route route;
    private final WriterSlot slot;
    private final List<ManifestEntry> files = new ArrayList<>();
    private final List<ManifestEntry> changelogFiles = new ArrayList<>();
    private @Nullable BatchBuilder buffer;
    private int capacityRows;
    private long retainedBytes;
    private long nextSequence;
    private int flushes;

    BucketWriter(TableStore store, NewFiles newFiles, Router.Route route, long firstSequence, WriterSlot slot) {
        this.slot = slot;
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
            buffer.growTo(capacityRows, store.workers());
        }
        buffer.append(batch, from, count, store.workers());
        retainedBytes = buffer.retainedBytes();
    }

    /** Writes the buffered rows as one run, or two if deleted keys start again, and frees their memory. */
    void flush() {
        if (buffer == null) {
            return;
        }
        Batch rows = buffer.build();
        long bytesPerRow = retainedBytes / capacityRows;
        buffer = null;
        retainedBytes = 0;
        if (store.schema().hasPrimaryKey() && !isPending()) {
            writeSorted(rows, bytesPerRow);
        } else {
            writeFiles(writer -> writer.write(
                    isPending() ? asRecords(rows, PendingRows.SEQUENCE) : rows,
                    IntStream.range(0, rows.rowCount()).toArray(),
                    rows.rowCount(),
                    bytesPerRow));
        }
        flushes++;
    }

    private void writeFiles(Consumer<RollingWriter> content) {
        try (RollingWriter writer = newFiles.newWriter(route.bucket(), route.totalBuckets(), DataFile.Source.WRITTEN)) {
            content.accept(writer);
            files.addAll(writer.finish());
        }
    }

    private void writeSorted(Batch rows, long bytesPerRow) {
        TableSchema schema = store.schema();
        Batch records = asRecords(rows, takeSequence());
        Versions versions = new VersionSorter(schema, records.type(), -1).sort(records);
        if (ChangeOptions.producer(schema) == ChangeOptions.Producer.INPUT) {
            try (RollingWriter log = newFiles.newChangelogWriter(route.bucket(), route.totalBuckets())) {
                log.write(records, versions.order(), records.rowCount(), bytesPerRow);
                changelogFiles.addAll(log.finish());
            }
        }

        Restarts restarts = rows.kinds() != null && MergeEngine.of(schema).restartsOnDelete()
                ? Restarts.of(schema, records, versions)
                : null;
        if (restarts == null || restarts.ended().keyCount() == 0) {
            writeFiles(writer -> writeRun(records, versions, writer, bytesPerRow));
        } else {
            writeFiles(writer -> writeRun(records, restarts.ended(), writer, bytesPerRow));
            writeFiles(writer -> writeRun(asRecords(rows, takeSequence()), restarts.current(), writer, bytesPerRow));
        }
    }

    private long takeSequence() {
        long sequence = slot.sequenceFrom(nextSequence, store.environment().clock());
        nextSequence = sequence + 1;
        return sequence;
    }

    private void writeRun(Batch records, Versions versions, RollingWriter writer, long bytesPerRow) {
        if (versions.keyCount() == versions.rowCount()) {
            writer.write(records, versions.order(), versions.rowCount(), bytesPerRow);
            return;
        }
        MergeEngine engine = MergeEngine.of(store.schema());
        MergeFunction function =
                engine.newFunction(records.type(), records.type().size());
        int step = engine.picksStoredRow() ? versions.keyCount() : KEYS_MERGED_AT_ONCE;
        for (int from = 0; from < versions.keyCount(); from += step) {
            Merged merged = function.apply(records, versions.slice(from, Math.min(step, versions.keyCount() - from)));
            writer.write(merged.rows(), merged.positions(), merged.count(), bytesPerRow);
        }
    }

    /**
     * Sequence numbers only order the versions of a key, and a run holds a key once. So all its rows share one number,
     * which costs no space in the file.
     */
    static Batch asRecords(Batch rows, long sequence) {
        int count = rows.rowCount();
        long[] sequences = new long[count];
        Arrays.fill(sequences, sequence);
        List<Vector> columns = new ArrayList<>();
        columns.add(new LongVector(count, sequences, null));

        columns.addAll(rows.columns());
        return new Batch(SystemColumns.recordType(rows.type()), count, columns, rows.kinds());
    }

    private boolean isPending() {
        return route.bucket().bucket() == BucketOptions.POSTPONED;
    }

    /** How many runs {@link #mergeRuns} may merge. Pending files are not sorted, and {@link Restarts} must stay apart. */
    int runCount() {
        boolean mayRestart = files.stream().anyMatch(entry -> entry.file().mayHoldRetractions())
                && MergeEngine.of(store.schema()).restartsOnDelete();
        return isPending() || mayRestart ? 0 : flushes;
    }

    /** Merges the runs into one, so that a large write leaves few files. */
    void mergeRuns() {
        FileRewriter rewriter = new FileRewriter(
                new StoredRows(store, DeletionVectors.NONE), newFiles, DataFile.Source.WRITTEN, rows -> {});
        List<ManifestEntry> merged = new ArrayList<>();
        for (FileRewriter.Step step : FileRewriter.plan(store.schema(), files, file -> false)) {
            merged.addAll(rewriter.run(step, Retractions.KEEP));
        }
        files.removeAll(merged);
        newFiles.discard(files);
        files.clear();
        files.addAll(merged);
    }

    List<ManifestEntry> changelogFiles() {
        return changelogFiles;
    }

    List<ManifestEntry> files() {
        return files;
    }
}
