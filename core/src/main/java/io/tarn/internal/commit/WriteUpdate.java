package io.tarn.internal.commit;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.write.LocalTableWriter;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.snapshot.CommitKind;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds writers' files, and perhaps removes the partitions that they replace. */
public final class WriteUpdate implements Update {
    private final TableStore store;
    private final Overwrite overwrite;
    private final List<WrittenFiles> given;
    /** The given messages, or one that holds their rows written again. */
    private List<WrittenFiles> messages;

    private final CommitHistory history;

    public WriteUpdate(TableStore store, List<WrittenFiles> messages, Overwrite overwrite) {
        this.store = store;
        this.given = List.copyOf(messages);
        this.messages = given;
        this.overwrite = overwrite;
        this.history = new CommitHistory(store, given);
    }

    /** The files to commit. They differ from the given ones if the rows had to be written again. */
    public List<ManifestEntry> dataFiles() {
        return messages.stream()
                .flatMap(message -> message.dataFiles().stream())
                .toList();
    }

    private List<ManifestEntry> changelogFiles() {
        return messages.stream()
                .flatMap(message -> message.changelogFiles().stream())
                .toList();
    }

    /** After the commit, deletes the given files if others took their place. */
    public void committed() {
        if (!messages.equals(given)) {
            discard(given);
        }
    }

    /** Deletes the files that this update wrote, and keeps the given ones. */
    public void reset() {
        if (!messages.equals(given)) {
            discard(messages);
            messages = given;
        }
    }

    /** Deletes the given files, unless a snapshot has them. */
    public void abort() {
        if (history.findCommit(store.snapshots().latest().orElse(null)).isEmpty()) {
            discard(given);
        }
    }

    private void discard(List<WrittenFiles> unused) {
        unused.forEach(message -> store.discard(message.locations(store)));
    }

    @Override
    public Optional<Delta> against(LiveFiles live) {
        history.findCommit(live.snapshot()).ifPresent(earlier -> {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS,
                    "Nothing was committed to " + store.name() + ": snapshot " + earlier.id()
                            + " has these files already.");
        });
        Set<BinaryRow> written = new HashSet<>();
        dataFiles().forEach(entry -> written.add(entry.partition()));
        List<ManifestEntry> removed = overwrite.replacedFiles(store, live, written);
        if (rescales()) {
            writeAgain(new LiveFiles(store, null));
        } else if (store.schema().hasPrimaryKey()) {
            List<ManifestEntry> staying =
                    overwrite instanceof Overwrite.Nothing ? live.inPartitions(written) : List.of();
            List<IndexEntry> index = live.indexFiles();
            if (!new WriteConflicts(staying, index).admitsAll(messages)) {
                writeAgain(live);
            }
        }
        List<ManifestEntry> entries = new ArrayList<>();
        removed.forEach(entry -> entries.add(entry.asDeletion()));
        entries.addAll(dataFiles());
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        CommitKind kind = overwrite instanceof Overwrite.Nothing ? CommitKind.APPEND : CommitKind.OVERWRITE;
        return Optional.of(new Delta(kind, entries, changelogFiles(), indexFiles(live, removed)));
    }

    /** Writers keep a partition's bucket count, but an overwrite adopts the table's, as Paimon expects. */
    private boolean rescales() {
        int buckets = BucketOptions.BUCKET.get(store.options());
        return buckets > 0
                && !(overwrite instanceof Overwrite.Nothing)
                && dataFiles().stream().anyMatch(entry -> entry.totalBuckets() != buckets);
    }

    /**
     * Passes the rows through a new writer, which numbers them above the table's rows and routes them by its current
     * buckets. That is what makes the later commit win.
     */
    private void writeAgain(LiveFiles live) {
        RowType columns = store.schema().columns();
        StoredRows stored = new StoredRows(store, DeletionVectors.NONE);
        // A changelog holds the input itself, where data files hold it merged.
        List<ManifestEntry> input = changelogFiles().isEmpty() ? dataFiles() : changelogFiles();
        try (LocalTableWriter writer = LocalTableWriter.withExplicitKinds(store, () -> live);
                BatchReader reader =
                        BatchReader.concat(input, file -> stored.readWithKinds(file, columns, Filter.ALL))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                writer.write(batch);
            }
            WrittenFiles rewritten = writer.prepareCommit();
            reset();
            messages = List.of(rewritten);
        }
    }

    /** An overwritten bucket loses its deletion vectors. Unless it is left empty it keeps its hashes, which do no harm. */
    private @Nullable List<IndexEntry> indexFiles(LiveFiles live, List<ManifestEntry> removed) {
        Map<BucketId, IndexEntry> replacements = new LinkedHashMap<>();
        messages.forEach(message -> message.indexFiles().forEach(file -> replacements.put(file.bucketId(), file)));
        Set<BucketId> replaced = LiveFiles.byBucket(removed).keySet();
        Set<BucketId> emptied = new HashSet<>(replaced);
        dataFiles().forEach(entry -> emptied.remove(entry.bucketId()));
        if (replacements.isEmpty() && replaced.isEmpty()) {
            return null;
        }
        List<IndexEntry> files = new ArrayList<>(live.indexFiles());
        files.removeIf(file -> emptied.contains(file.bucketId())
                || (file.type().equals(IndexEntry.HASH) ? replacements.keySet() : replaced).contains(file.bucketId()));
        files.addAll(replacements.values());
        return files;
    }
}
