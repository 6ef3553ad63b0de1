package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.datafile.DataFileOptions;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Rewrites files of one bucket as few large ones, which in a primary-key table form one sorted run. Thread-safe. */
public final class FileRewriter {
    /** Rewriting a file this much smaller than the target is cheap, and keeps the number of files down. */
    private static final int SMALL_FILE_DIVISOR = 8;

    private final TableStore store;
    private final NewFiles newFiles;
    private final DataFile.Source source;

    public FileRewriter(TableStore store, NewFiles newFiles, DataFile.Source source) {
        this.store = store;
        this.newFiles = newFiles;
        this.source = source;
    }

    /**
     * A stretch of the result.
     *
     * @param isKept whether it is one file that stays as it is
     */
    public record Step(List<ManifestEntry> files, boolean isKept) {}

    /** Decides which files need rewriting: those that overlap, are small beside another, or hold retractions to drop. */
    public static List<Step> plan(TableSchema schema, List<ManifestEntry> files, Retractions retractions) {
        List<List<ManifestEntry>> sections = schema.hasPrimaryKey()
                ? Sections.of(schema.keyType(), files)
                : files.stream().map(List::of).toList();
        long largeBytes = DataFileOptions.targetSizeBytes(schema) / (schema.hasPrimaryKey() ? SMALL_FILE_DIVISOR : 2);
        List<List<ManifestEntry>> stretches = new ArrayList<>();
        boolean afterLargeFile = true;
        for (List<ManifestEntry> section : sections) {
            boolean isLargeFile = section.size() == 1 && section.get(0).file().sizeBytes() >= largeBytes;
            if (isLargeFile || afterLargeFile) {
                stretches.add(new ArrayList<>());
            }
            stretches.get(stretches.size() - 1).addAll(section);
            afterLargeFile = isLargeFile;
        }
        boolean dropsRetractions = schema.hasPrimaryKey() && retractions == Retractions.DROP;
        return stretches.stream()
                .map(stretch -> new Step(
                        stretch,
                        stretch.size() == 1
                                && !(dropsRetractions && stretch.get(0).file().mayHoldRetractions())))
                .toList();
    }

    /** The files that replace those of the steps; kept ones are among them. */
    public List<ManifestEntry> run(List<Step> steps, Retractions retractions, LongConsumer progress) {
        List<ManifestEntry> result = new ArrayList<>();
        for (Step step : steps) {
            result.addAll(step.isKept() ? step.files() : rewrite(step.files(), retractions, progress));
        }
        return result;
    }

    private List<ManifestEntry> rewrite(List<ManifestEntry> files, Retractions retractions, LongConsumer progress) {
        TableSchema schema = store.schema();
        RowType columns = schema.hasPrimaryKey() ? SystemColumns.recordType(schema.columns()) : schema.columns();
        ManifestEntry first = files.get(0);
        long unreported = ManifestEntry.rowCount(files);
        try (BatchReader reader = new BucketReader(store, columns, Filter.ALL, retractions).read(files);
                RollingWriter writer = newFiles.newWriter(first.bucketId(), first.totalBuckets(), source)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                writer.write(batch);
                progress.accept(batch.rowCount());
                unreported -= batch.rowCount();
            }
            progress.accept(unreported);
            return writer.finish();
        }
    }
}
