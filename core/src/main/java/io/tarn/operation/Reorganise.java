package io.tarn.operation;

import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.internal.compaction.Rescale;
import io.tarn.internal.compaction.SortCompaction;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.PartitionMatcher;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.table.Clustering;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.util.List;

/** Rewrites of a table's files that change where rows are, and no row. */
public final class Reorganise {
    private Reorganise() {}

    /** Plans to sort the matching partitions of an append table. Rows that are added meanwhile stay as they are. */
    public static Compaction sort(Table table, Predicate partitions, Clustering clustering, List<String> columns) {
        TableStore store = StoredTable.writable(table);
        return new SortCompaction(store, bind(store, partitions), clustering, columns);
    }

    /**
     * Rewrites the matching partitions with a number of buckets, or fails if they are written to meanwhile. With fixed
     * buckets the table's {@code bucket} option follows, since Paimon writes only where the two agree.
     */
    public static Compaction.Result rescale(Catalog catalog, TableName name, Predicate partitions, int bucketCount) {
        TableStore store = StoredTable.writable(catalog.table(name));
        BucketMode mode = BucketMode.of(store.schema());
        if (!mode.hasBucketCounts() || bucketCount < 1) {
            throw TarnException.invalidArgument("Cannot rescale " + name + ": "
                    + (mode.hasBucketCounts()
                            ? "a partition needs at least 1 bucket."
                            : "with 'bucket' = -1 it has no bucket count. Its layout grows by itself."));
        }
        Filter filter = bind(store, partitions);
        boolean changesOption = mode == BucketMode.FIXED && BucketOptions.BUCKET.get(store.options()) != bucketCount;
        PartitionMatcher chosen = new PartitionMatcher(store.schema().partitionType(), filter);
        if (changesOption
                && LiveFiles.latest(store).all().stream()
                        .anyMatch(entry -> entry.totalBuckets() != bucketCount && !chosen.matches(entry.partition()))) {
            throw TarnException.invalidArgument("Cannot rescale only a part of " + name
                    + ": Paimon writes no partition whose count differs from 'bucket'. Rescale the whole table, or set 'bucket' to "
                    + bucketCount + " first.");
        }
        Compaction.Result result = new Rescale(store, filter, bucketCount).run();
        if (changesOption) {
            catalog.alterTable(
                    name, new SchemaChange.SetOption(BucketOptions.BUCKET.key(), String.valueOf(bucketCount)));
        }
        return result;
    }

    private static Filter bind(TableStore store, Predicate partitions) {
        return Filter.bind(partitions, store.schema().partitionType());
    }
}
