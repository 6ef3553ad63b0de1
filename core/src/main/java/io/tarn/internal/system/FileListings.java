package io.tarn.internal.system;

import static io.tarn.internal.system.Listing.NUMBER;
import static io.tarn.internal.system.Listing.TEXT;
import static io.tarn.internal.system.Listing.TIME;

import io.tarn.error.TarnException;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.manifest.Stats;
import io.tarn.internal.scan.DataSplit;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.stream.IncrementalRead;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import io.tarn.types.DataTypes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The system tables of data files, manifests and partitions. */
final class FileListings {
    static final RowSource MANIFESTS = Listing.of(FileListings::manifests)
            .required("file_name", TEXT, row -> row.file().name())
            .required("file_size", NUMBER, row -> row.file().sizeBytes())
            .required("num_added_files", NUMBER, row -> row.file().addedFiles())
            .required("num_deleted_files", NUMBER, row -> row.file().deletedFiles())
            .required("schema_id", NUMBER, row -> row.file().schemaId())
            .optional(
                    "min_partition_stats",
                    TEXT,
                    row -> row.text().partition(row.file().partitionStats().min()))
            .optional(
                    "max_partition_stats",
                    TEXT,
                    row -> row.text().partition(row.file().partitionStats().max()))
            .optional("min_row_id", NUMBER, row -> row.file().minRowId())
            .optional("max_row_id", NUMBER, row -> row.file().maxRowId());

    /** The columns that stay empty are those that only a REST catalog fills. */
    static final RowSource PARTITIONS = Listing.of(FileListings::partitions)
            .optional("partition", TEXT, PartitionRow::name)
            .required("record_count", NUMBER, row -> ManifestEntry.rowCount(row.files()))
            .required("file_size_in_bytes", NUMBER, row -> ManifestEntry.sizeBytes(row.files()))
            .required("file_count", NUMBER, row -> (long) row.files().size())
            .optional(
                    "last_update_time",
                    TIME,
                    row -> wallClock(row.newest().file().creationTime()))
            .optional("created_at", TIME, row -> null)
            .optional("created_by", TEXT, row -> null)
            .optional("updated_by", TEXT, row -> null)
            .optional("options", TEXT, row -> null)
            .required("total_buckets", DataTypes.INT, row -> row.newest().totalBuckets())
            .required("done", DataTypes.BOOLEAN, row -> false)
            .optional("deleted_record_count", NUMBER, PartitionRow::deletedRows);

    private FileListings() {}

    private record ManifestRow(MetadataText text, ManifestFile file) {}

    private record FileRow(MetadataText text, ManifestEntry entry, DataFile file) {}

    private record PartitionRow(String name, List<ManifestEntry> files, long deletedRows) {
        ManifestEntry newest() {
            return Collections.max(
                    files,
                    Comparator.comparing(
                            entry -> Objects.requireNonNullElse(entry.file().creationTime(), 0L)));
        }
    }

    /** All live files, or those that an incremental read takes. */
    static RowSource files(RowSource rows) {
        return Listing.of((store, snapshot) -> files(store, snapshot, rows))
                .optional(
                        "partition",
                        TEXT,
                        row -> row.text().partition(row.entry().partition()))
                .required("bucket", DataTypes.INT, row -> row.entry().bucket())
                .required(
                        "file_path",
                        TEXT,
                        row -> row.text().store().locate(row.entry()).toString())
                .required(
                        "file_format",
                        TEXT,
                        row -> row.file().name().substring(row.file().name().lastIndexOf('.') + 1))
                .required("schema_id", NUMBER, row -> row.file().schemaId())
                .required("level", DataTypes.INT, row -> row.file().level())
                .required("record_count", NUMBER, row -> row.file().rowCount())
                .required("file_size_in_bytes", NUMBER, row -> row.file().sizeBytes())
                .optional(
                        "min_key",
                        TEXT,
                        row -> row.text().key(row.file(), row.file().minKey()))
                .optional(
                        "max_key",
                        TEXT,
                        row -> row.text().key(row.file(), row.file().maxKey()))
                .required("null_value_counts", TEXT, row -> row.text().nullCounts(row.file()))
                .required("min_value_stats", TEXT, row -> row.text().bounds(row.file(), Stats::min))
                .required("max_value_stats", TEXT, row -> row.text().bounds(row.file(), Stats::max))
                .optional("min_sequence_number", NUMBER, row -> row.file().minSequence())
                .optional("max_sequence_number", NUMBER, row -> row.file().maxSequence())
                .optional("creation_time", TIME, row -> wallClock(row.file().creationTime()))
                .optional("deleteRowCount", NUMBER, row -> row.file().retractionCount())
                .optional("file_source", TEXT, row -> spell(row.file().source()))
                .optional("first_row_id", NUMBER, row -> row.file().extras().firstRowId())
                .optional(
                        "write_cols",
                        DataTypes.array(TEXT),
                        row -> row.file().extras().writeColumns());
    }

    private static List<FileRow> files(TableStore store, @Nullable Snapshot snapshot, RowSource rows) {
        List<ManifestEntry> files = new ArrayList<>();
        if (rows instanceof IncrementalRead) {
            for (Split split : rows.plan(store, snapshot, Filter.ALL)) {
                if (!(split instanceof DataSplit data)) {
                    throw TarnException.invalidArgument("A diff has no files of its own. Read $files between snapshot"
                            + " ids, with the scan mode 'delta' or 'changelog'.");
                }
                files.addAll(data.files());
            }
        } else {
            files.addAll(new LiveFiles(store, snapshot).all());
        }
        MetadataText text = new MetadataText(store);
        return files.stream()
                .map(entry -> new FileRow(text, entry, entry.file()))
                .toList();
    }

    private static List<ManifestRow> manifests(TableStore store, @Nullable Snapshot snapshot) {
        List<ManifestFile> manifests = new ArrayList<>(new LiveFiles(store, snapshot).manifests());
        if (snapshot != null && snapshot.changelog() != null) {
            manifests.addAll(store.manifests().readList(snapshot.changelog()));
        }
        MetadataText text = new MetadataText(store);
        return manifests.stream().map(file -> new ManifestRow(text, file)).toList();
    }

    private static List<PartitionRow> partitions(TableStore store, @Nullable Snapshot snapshot) {
        LiveFiles live = new LiveFiles(store, snapshot);
        Function<BucketId, DeletionVectors> deletions = DeletionVectors.of(store, live);
        MetadataText text = new MetadataText(store);
        List<PartitionRow> rows = new ArrayList<>();
        live.all().stream()
                .collect(Collectors.groupingBy(ManifestEntry::partition))
                .forEach((partition, files) -> {
                    long deleted = DeletionVectors.countDeleted(store, deletions, files);
                    rows.add(new PartitionRow(text.partitionPath(partition), files, deleted));
                });
        rows.sort(Comparator.comparing(PartitionRow::name));
        return rows;
    }

    private static @Nullable String spell(DataFile.@Nullable Source source) {
        return source == null ? null : source == DataFile.Source.WRITTEN ? "APPEND" : "COMPACT";
    }

    private static @Nullable LocalDateTime wallClock(@Nullable Long millis) {
        return millis == null ? null : LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
    }
}
