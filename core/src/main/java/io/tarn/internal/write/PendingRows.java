package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Files of rows that have no bucket yet. They hold a writer's input as it came, neither sorted nor merged. */
public final class PendingRows {
    /** The sequence number of every pending row. */
    static final long SEQUENCE = -1;

    /** Where a cross-partition writer stages its input. These files mix partitions, and are never committed. */
    static final BucketId STAGED = new BucketId(BinaryRow.EMPTY, BucketOptions.POSTPONED);

    private PendingRows() {}

    /** The partitions that staged rows name. */
    public static Set<BinaryRow> partitionsOf(TableStore store, List<ManifestEntry> staged) {
        TableSchema schema = store.schema();
        PartitionTable partitions = new PartitionTable(schema.partitionType(), schema.partitionKeys());
        int[] numbers = new int[Batch.DEFAULT_ROWS];
        readStaged(store, staged, schema.partitionType(), batch -> partitions.number(batch, numbers));
        return new HashSet<>(partitions.partitions());
    }

    /** Passes on some columns of staged rows, with their kinds, in batches of at most the default size. */
    static void readStaged(TableStore store, List<ManifestEntry> staged, RowType columns, Consumer<Batch> sink) {
        TableSchema schema = store.schema();
        TableSchema unpartitioned = new TableSchema(
                schema.id(),
                schema.columns(),
                schema.highestFieldId(),
                schema.primaryKey(),
                List.of(),
                schema.options(),
                null,
                schema.timeMillis());
        read(store.withSchema(unpartitioned), staged, columns, sink);
    }

    /** Passes on the rows of files as they are stored, one file after another. */
    static void read(TableStore store, List<ManifestEntry> files, RowType columns, Consumer<Batch> sink) {
        StoredRows stored = new StoredRows(store, DeletionVectors.NONE);
        BatchReader.concat(files, file -> stored.readWithKinds(file, columns, Filter.ALL))
                .drainTo(sink);
    }
}
