package io.tarn.internal.compaction;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.FileZones;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.deletion.DeletionChange;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BoundedRuns;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.merge.MergeSpec;
import io.tarn.internal.merge.RunSource;
import io.tarn.internal.merge.SortedRun;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.sort.KeySorter;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Rewrites a stretch of a bucket whose fresh files owe a changelog, deletion marks, or completely merged rows. */
final class Lookup {
    /** Up to this many fresh rows, their keys are listed so that only the pages that hold them are read. */
    private static final int MAX_LISTED_KEYS = 20_000;

    /** With more fresh keys than this allows, nearly every page holds one. */
    private static final int OLD_ROWS_PER_LISTED_KEY = 1024;

    private final TableStore store;
    private final StoredRows stored;
    private final NewFiles newFiles;
    private final DeletionChange deletions;
    private final Rewrite rewrite;
    private final List<ManifestEntry> changelog = new ArrayList<>();

    Lookup(StoredRows stored, NewFiles newFiles, DeletionChange deletions, Rewrite rewrite) {
        this.store = stored.store();
        this.stored = stored;
        this.newFiles = newFiles;
        this.deletions = deletions;
        this.rewrite = rewrite;
    }

    /** The changelog files of the steps so far. */
    List<ManifestEntry> changelog() {
        return changelog;
    }

    /** The files that replace a step's. */
    List<ManifestEntry> run(FileRewriter.Step step, FileRewriter rewriter) {
        TableSchema schema = store.schema();
        List<ManifestEntry> fresh =
                step.files().stream().filter(rewrite::isFresh).toList();
        boolean logs = rewrite.writesChangelog();
        if (fresh.isEmpty() || (!logs && rewrite.lookedInto().isEmpty())) {
            return rewriter.run(step, rewrite.retractions());
        }
        Filter keys = rewrite.lookedInto().isEmpty() ? Filter.ALL : keyFilter(fresh);
        List<ManifestEntry> lookedInto = new FileZones(store, rewrite.lookedInto()).mayMatch(keys);
        boolean needsOldValues =
                !lookedInto.isEmpty() && !MergeEngine.of(schema).lastWriteWins();
        if (!logs && !needsOldValues) {
            if (ChangeOptions.hasDeletionVectors(schema) && !lookedInto.isEmpty()) {
                merge(step, lookedInto, keys, schema.keyType(), null, Lookup::drain);
            }
            return rewriter.run(step, rewrite.retractions());
        }
        ManifestEntry first = fresh.get(0);
        try (Differences differences = logs
                ? new Differences(schema, newFiles.newChangelogWriter(first.bucketId(), first.totalBuckets()))
                : null) {
            boolean isKept = step.isKept() && !needsOldValues;
            List<ManifestEntry> written = merge(
                    step,
                    lookedInto,
                    keys,
                    SystemColumns.recordType(schema.columns()),
                    differences,
                    rows -> isKept ? drain(rows) : rewriter.write(step.files(), rows));
            changelog.addAll(differences == null ? List.of() : differences.finish());
            return isKept ? step.files() : written;
        }
    }

    private static List<ManifestEntry> drain(BatchReader rows) {
        Batch batch = rows.next();
        while (batch != null) {
            batch = rows.next();
        }
        return List.of();
    }

    private List<ManifestEntry> merge(
            FileRewriter.Step step,
            List<ManifestEntry> lookedInto,
            Filter keys,
            RowType columns,
            @Nullable Differences differences,
            Function<BatchReader, List<ManifestEntry>> sink) {
        List<RoaringBitmap> marks = ChangeOptions.hasDeletionVectors(store.schema())
                ? lookedInto.stream()
                        .map(file -> deletions.marksOf(file.file().name()))
                        .toList()
                : List.of();
        List<SortedRun> runs = new ArrayList<>(SortedRun.of(lookedInto));
        int lookedIntoRuns = runs.size();
        runs.addAll(SortedRun.of(step.files()));
        int completeRuns = (int) runs.stream()
                .filter(run -> !rewrite.isFresh(run.files().get(0)))
                .count();
        MergeSpec spec = MergeSpec.of(
                store.schema(), marks.isEmpty() ? columns : columns.including(List.of(ReadRequest.POSITION)), runs);
        RowType input = spec.inputType();
        List<RunSource> sources = new ArrayList<>();
        for (SortedRun run : runs) {
            sources.add(RunSource.of(
                    store,
                    run,
                    input,
                    sources.size() >= lookedIntoRuns
                            ? file -> stored.readVersions(file, input, Filter.ALL)
                            : file -> numbered(
                                    stored.readVersions(file, input, keys),
                                    marks.isEmpty() ? 0 : lookedInto.indexOf(file))));
        }
        LookupMerge.Effects effects = new LookupMerge.Effects(rewrite.retractions(), marks, differences);
        try (BoundedRuns bounded = new BoundedRuns(spec, store.memory());
                BatchReader rows = new LookupMerge(
                        bounded.open(sources, completeRuns), lookedIntoRuns, completeRuns, spec, effects)) {
            return sink.apply(rows);
        }
    }

    /** Puts a file's number above the positions of its rows. */
    private static BatchReader numbered(BatchReader rows, int fileNumber) {
        return fileNumber == 0
                ? rows
                : rows.map(batch -> {
                    int column = batch.type().indexOf(ReadRequest.POSITION.name());
                    long[] places = Arrays.copyOf(((LongVector) batch.column(column)).values(), batch.rowCount());
                    for (int row = 0; row < places.length; row++) {
                        places[row] |= (long) fileNumber << LookupMerge.POSITION_BITS;
                    }
                    List<Vector> columns = new ArrayList<>(batch.columns());
                    columns.set(column, new LongVector(places.length, places, null));
                    return new Batch(batch.type(), places.length, columns, batch.kinds());
                });
    }

    /** A condition on the first key column that every fresh row meets. */
    private Filter keyFilter(List<ManifestEntry> fresh) {
        RowType keyType = store.schema().keyType();
        RowType column = RowType.of(keyType.field(0));
        String name = keyType.field(0).name();
        if (ManifestEntry.rowCount(fresh)
                <= Math.min(MAX_LISTED_KEYS, ManifestEntry.rowCount(rewrite.lookedInto()) / OLD_ROWS_PER_LISTED_KEY)) {
            try (BatchReader keys = BatchReader.concat(fresh, file -> stored.read(file, column, Filter.ALL))) {
                return Filter.bind(
                        Predicate.in(
                                name,
                                keys.toRows().stream().map(row -> row.get(0)).toList()),
                        column);
            }
        }
        Batch ends = BinaryRow.toBatch(
                keyType,
                fresh.stream()
                        .flatMap(entry ->
                                Stream.of(entry.file().minKey(), entry.file().maxKey()))
                        .toList());
        int[] order =
                new KeySorter(keyType).sort(ends.columns(), ends.rowCount()).order();
        return Filter.bind(
                Predicate.and(
                        Predicate.greaterOrEqual(name, ends.row(order[0]).get(0)),
                        Predicate.lessOrEqual(
                                name, ends.row(order[ends.rowCount() - 1]).get(0))),
                column);
    }
}
