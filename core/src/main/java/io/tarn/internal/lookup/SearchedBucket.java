package io.tarn.internal.lookup;

import io.tarn.data.Vector;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.KeyOrder;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.merge.SortedRun;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The sorted runs of one bucket, in which the versions of a key are found. */
final class SearchedBucket {
    private final TableStore store;
    private final KeyOrder keyOrder;
    private final DeletionVectors deletions;

    private final List<Run> newestFirst = new ArrayList<>();
    private final Map<String, RoaringBitmap> deletedRows = new HashMap<>();
    private final boolean newestDecides;
    private final boolean upperLevelsAreComplete;

    private record Run(
            int level,
            List<ManifestEntry> files,
            List<SearchedFile> searched,
            List<Vector> firstKeys,
            List<Vector> lastKeys) {}

    SearchedBucket(
            TableStore store,
            List<ManifestEntry> entries,
            DeletionVectors deletions,
            Function<ManifestEntry, SearchedFile> files) {
        TableSchema schema = store.schema();
        this.store = store;
        this.keyOrder = new KeyOrder(schema.keyType());
        this.deletions = deletions;

        List<SortedRun> runs = SortedRun.of(entries);
        for (SortedRun run : runs) {
            if (run.level() > 0 || !ChangeOptions.hidesLevelZero(schema)) {
                List<ManifestEntry> sorted = Sections.of(schema.keyType(), run.files()).stream()
                        .flatMap(List::stream)
                        .toList();
                newestFirst.add(
                        0,
                        new Run(
                                run.level(),
                                sorted,
                                sorted.stream().map(files).toList(),
                                keyOrder.keysOf(sorted, DataFile::minKey),
                                keyOrder.keysOf(sorted, DataFile::maxKey)));
            }
        }
        newestDecides = MergeEngine.of(schema).lastWriteWins() && SortedRun.areInSequence(runs);
        upperLevelsAreComplete = ChangeOptions.isLookupTable(schema);
    }

    /** The versions that count for a key, oldest first. */
    List<Version> find(Key key) {
        List<Version> versions = new ArrayList<>(1);
        for (Run run : newestFirst) {
            Version version = findIn(run, key);
            if (version != null) {
                versions.add(0, version);
                if (newestDecides || (upperLevelsAreComplete && run.level() > 0)) {
                    break;
                }
            }
        }
        return versions;
    }

    private @Nullable Version findIn(Run run, Key key) {
        int at = KeyOrder.firstWhere(
                run.files().size(), i -> keyOrder.compare(run.lastKeys(), i, key.columns(), key.row()) >= 0);
        if (at == run.files().size() || keyOrder.compare(run.firstKeys(), at, key.columns(), key.row()) > 0) {
            return null;
        }
        ManifestEntry file = run.files().get(at);
        Version version = run.searched().get(at).find(key);
        boolean isDeleted = version != null
                && deletions.covers(file)
                && deletedRows
                        .computeIfAbsent(file.file().name(), name -> deletions.read(store, name))
                        .contains((int) version.position());
        return isDeleted ? null : version;
    }
}
