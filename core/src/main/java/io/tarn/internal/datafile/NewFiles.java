package io.tarn.internal.datafile;

import io.tarn.internal.layout.FileNames;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes data files for a writer or a compaction, and remembers them until they are handed over, so that none is left
 * behind by a failure. Thread-safe.
 */
public final class NewFiles implements AutoCloseable {
    /** Paimon takes the number of a pending file's writer from its name, and replays one writer's files in order. */
    private static final String PENDING_PREFIX = "data--u-tarn-s-0-w-";

    private final TableStore store;
    private final FileNames names = new FileNames();
    private final Set<Location> owned = ConcurrentHashMap.newKeySet();
    private final FileLayout layout;
    private final FileStyle dataStyle;

    public NewFiles(TableStore store) {
        this.store = store;
        this.layout = new FileLayout(store.schema());
        this.dataStyle = FileStyle.ofData(store.options());
    }

    /** Starts a sequence of level-0 files in a bucket. */
    public RollingWriter newWriter(BucketId bucket, int totalBuckets, DataFile.Source source) {
        boolean isPending =
                bucket.bucket() == BucketOptions.POSTPONED && BucketMode.of(store.schema()) == BucketMode.POSTPONE;
        return isPending
                ? newWriter(bucket, totalBuckets, PENDING_PREFIX, "avro")
                : newWriter(bucket, totalBuckets, source, dataStyle);
    }

    /** The same, with names that start with {@code prefix}, and in another format if that can hold the columns. */
    public RollingWriter newWriter(BucketId bucket, int totalBuckets, String prefix, String preferredFormat) {
        FileStyle style = FileStyle.preferring(FileFormats.named(preferredFormat), prefix, store.schema());
        return newWriter(bucket, totalBuckets, DataFile.Source.WRITTEN, style);
    }

    /** Starts a sequence of changelog files in a bucket. */
    public RollingWriter newChangelogWriter(BucketId bucket, int totalBuckets) {
        return newWriter(bucket, totalBuckets, DataFile.Source.WRITTEN, FileStyle.ofChangelog(store.options()));
    }

    private RollingWriter newWriter(BucketId bucket, int totalBuckets, DataFile.Source source, FileStyle style) {
        return new RollingWriter(() -> createIn(bucket, style), style, store, layout, bucket, totalBuckets, source);
    }

    private OutputFile createIn(BucketId bucket, FileStyle style) {
        return create(store.paths().bucketDirectory(bucket).child(names.next(style.prefix(), style.suffix())));
    }

    public OutputFile createIndexFile(BucketId bucket) {
        return createIndexFile(bucket, "");
    }

    public OutputFile createIndexFile(BucketId bucket, String suffix) {
        return create(store.paths().indexFile(bucket, names.next("index-", suffix)));
    }

    private OutputFile create(Location location) {
        OutputFile output = store.storage().create(location);
        owned.add(location);
        output.expectSync();
        return output;
    }

    /** Deletes those of the files that were made here and are not handed over. */
    public void discard(List<ManifestEntry> files) {
        store.discard(files.stream().map(store::locate).filter(owned::remove).toList());
    }

    /** Makes the files so far durable, and leaves them to the caller. */
    public void handOver() {
        store.storage().sync(store.paths().root(), List.copyOf(owned));
        owned.clear();
    }

    /** Deletes the files that were not handed over. */
    @Override
    public void close() {
        store.discard(owned);
        owned.clear();
    }
}
