package io.tarn.internal.datafile;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.Partitions;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.OutputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bucket's rows to files of the target size. An append table gives it rows; a primary-key table gives it
 * {@linkplain SystemColumns#recordType records} in key order. For one thread at a time.
 */
public final class RollingWriter implements AutoCloseable {

    private final Supplier<OutputFile> create;
    private final FileStyle style;
    private final TableStore store;
    private final FileLayout layout;
    private final BucketId bucket;
    private final int totalBuckets;
    private final DataFile.Source source;
    private final long targetBytes;
    private final List<ManifestEntry> finished = new ArrayList<>();

    private @Nullable FileWriter writer;
    private String name = "";
    private BinaryRow minKey = BinaryRow.EMPTY;
    private BinaryRow maxKey = BinaryRow.EMPTY;
    private long rowCount;
    private long retractionCount;
    private long rowsInEarlierFiles;

    RollingWriter(
            Supplier<OutputFile> create,
            FileStyle style,
            TableStore store,
            FileLayout layout,
            BucketId bucket,
            int totalBuckets,
            DataFile.Source source) {
        this.create = create;
        this.style = style;
        this.store = store;
        this.layout = layout;
        this.bucket = bucket;
        this.totalBuckets = totalBuckets;
        this.source = source;
        this.targetBytes = DataFileOptions.targetSizeBytes(store.schema());
    }

    public void write(Batch batch) {
        if (batch.rowCount() > 0) {
            writeSlice(batch, null, 0, batch.rowCount());
        }
    }

    /**
     * Writes the rows at the first {@code count} positions of a large batch.
     *
     * @param bytesPerRow the size of a row in memory, from which the first slice is sized
     */
    public void write(Batch batch, int[] positions, int count, long bytesPerRow) {
        for (int from = 0; from < count; ) {
            long writtenBytes = writer == null ? 0 : writer.sizeBytes();
            long rowBytes = rowCount == 0 ? bytesPerRow : writtenBytes / rowCount;
            long fitting = (targetBytes - writtenBytes) / Math.max(1, rowBytes);
            int slice = (int) Math.min(count - from, Math.max(fitting, rowCount / 16) + 1);
            writeSlice(batch, positions, from, slice);
            from += slice;
        }
    }

    private void writeSlice(Batch batch, int @Nullable [] positions, int from, int count) {
        FileWriter open = writer != null ? writer : startFile();
        if (positions == null) {
            open.write(layout.toFile(batch));
        } else {
            open.write(layout.toFile(batch), positions, from, count);
        }
        if (layout.isKeyed()) {
            if (rowCount == 0) {
                minKey = layout.keyOf(batch, positions == null ? from : positions[from]);
            }
            int last = from + count - 1;
            maxKey = layout.keyOf(batch, positions == null ? last : positions[last]);
            IntVector kinds = batch.kinds();
            for (int i = from; kinds != null && i <= last; i++) {
                retractionCount += RowKind.retracts(kinds.get(positions == null ? i : positions[i])) ? 1 : 0;
            }
        }
        rowCount += count;
        if (open.sizeBytes() >= targetBytes) {
            finishFile();
        }
    }

    private FileWriter startFile() {
        OutputFile output = create.get();
        name = output.location().name();
        WriteRequest request = new WriteRequest(
                layout.fileType, layout.copies, style.options(), store.memory().fileWriterBytes(), store.workers());
        writer = style.format().write(output, request);
        return writer;
    }

    private void finishFile() {
        if (writer == null) {
            return;
        }
        FileSummary summary = writer.finish();
        writer = null;
        long minSequence = rowsInEarlierFiles;
        long maxSequence = rowsInEarlierFiles + rowCount - 1;
        if (layout.isKeyed()) {
            LongVector bounds = (LongVector)
                    requireNonNull(summary.columns().get(layout.recordStart()).bounds());
            minSequence = bounds.get(0);
            maxSequence = bounds.get(1);
        }
        DataFile file = new DataFile(
                name,
                summary.sizeBytes(),
                rowCount,
                minKey,
                maxKey,
                layout.keyStats.encode(summary),
                layout.valueStats.encode(summary),
                layout.valueStatsColumns,
                minSequence,
                maxSequence,
                store.schema().id(),
                0,
                Partitions.wallClockMillis(store),
                retractionCount,
                source,
                DataFile.Extras.NONE);
        finished.add(
                new ManifestEntry(ManifestEntry.Kind.ADD, bucket.partition(), bucket.bucket(), totalBuckets, file));
        rowsInEarlierFiles += rowCount;
        rowCount = 0;
        retractionCount = 0;
    }

    /** Ends the current file, and returns the files finished since the last call. */
    public List<ManifestEntry> finish() {
        finishFile();
        List<ManifestEntry> result = List.copyOf(finished);
        finished.clear();
        return result;
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }
}
