package io.tarn.internal.datafile;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.Stats;
import io.tarn.internal.store.Partitions;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;

/** Describes, for an append table's manifests, data files that another system wrote. Thread-safe. */
public final class AdoptedFiles {
    private final FileLayout layout;
    private final long schemaId;
    private final long creationTime;

    /** {@code schema} names the columns as the files do. */
    public AdoptedFiles(TableStore store, TableSchema schema) {
        layout = new FileLayout(schema);
        schemaId = schema.id();
        creationTime = Partitions.wallClockMillis(store);
    }

    /** The bounds in the summary may be wider than the values. */
    public DataFile describe(String name, FileSummary summary) {
        return new DataFile(
                name,
                summary.sizeBytes(),
                summary.rowCount(),
                BinaryRow.EMPTY,
                BinaryRow.EMPTY,
                Stats.EMPTY,
                layout.valueStats.encode(summary),
                layout.valueStatsColumns,
                0,
                summary.rowCount() - 1,
                schemaId,
                0,
                creationTime,
                0L,
                DataFile.Source.WRITTEN,
                DataFile.Extras.NONE);
    }
}
