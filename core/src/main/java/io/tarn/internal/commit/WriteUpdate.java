package io.tarn.internal.commit;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.DataFileReader;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.format.ReadRequest;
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
        return Optional.of(new Delta(kind, entries, indexFiles(live, removed)));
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
        ReadRequest request = ReadRequest.of(columns.including(List.of(SystemColumns.KIND)));
        try (LocalTableWriter writer = new LocalTableWriter(store, () -> live);
                BatchReader reader =
                        BatchReader.concat(dataFiles(), file -> DataFileReader.open(store, file, request))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                List<Vector> values = batch.columns().subList(0, columns.size());
                writer.write(new Batch(columns, batch.rowCount(), values, (IntVector) batch.column(columns.size())));
            }
            WrittenFiles rewritten = writer.prepareCommit();
            reset();
            messages = List.of(rewritten);
        }
    }

    /** A bucket that an overwrite leaves empty loses its index. Others keep stale hashes, which do no harm. */
    private @Nullable List<IndexEntry> indexFiles(LiveFiles live, List<ManifestEntry> removed) {
        Map<BucketId, IndexEntry> replacements = new LinkedHashMap<>();
        messages.forEach(message -> message.indexFiles().forEach(file -> replacements.put(file.bucketId(), file)));
        Set<BucketId> emptied = new HashSet<>(LiveFiles.byBucket(removed).keySet());
        dataFiles().forEach(entry -> emptied.remove(entry.bucketId()));
        if (replacements.isEmpty() && emptied.isEmpty()) {
            return null;
        }
        List<IndexEntry> files = new ArrayList<>(live.indexFiles());
        files.removeIf(file -> emptied.contains(file.bucketId())
                || (file.type().equals(IndexEntry.HASH) && replacements.containsKey(file.bucketId())));
        files.addAll(replacements.values());
        return files;
    }
}
