package io.tarn.internal.datafile;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.types.RowType;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Reads the rows of a bucket's files one file at a time, unmerged, without those that deletion vectors mark. */
public record StoredRows(TableStore store, DeletionVectors deletions) {
    /** The rows that match a filter, whatever their kind. The columns may include {@link ReadRequest#POSITION}. */
    public BatchReader read(ManifestEntry file, RowType columns, Filter filter) {
        if (!deletions.covers(file)) {
            return DataFileReader.open(store, file, new ReadRequest(columns, filter, Batch.DEFAULT_ROWS));
        }
        return readExcept(deletions.read(store, file.file().name()), file, columns, filter);
    }

    /** The same, leaving out these positions in place of those that the file's vector marks. */
    public BatchReader readExcept(RoaringBitmap positions, ManifestEntry file, RowType columns, Filter filter) {
        LiveRows live = new LiveRows(positions, file.file().rowCount(), columns.size());
        RowType withPosition = columns.including(List.of(ReadRequest.POSITION));
        return DataFileReader.open(store, file, new ReadRequest(withPosition, filter, Batch.DEFAULT_ROWS))
                .map(live::apply);
    }

    /** The same, with each row's kind as stored. */
    public BatchReader readWithKinds(ManifestEntry file, RowType columns, Filter filter) {
        if (!store.schema().hasPrimaryKey()) {
            return read(file, columns, filter);
        }
        return read(file, columns.including(List.of(SystemColumns.KIND)), filter)
                .map(batch -> SystemColumns.withLastAsKinds(columns, batch));
    }

    /** The same, with kinds only if the file has retractions: a merge treats the two kinds of addition alike. */
    public BatchReader readVersions(ManifestEntry file, RowType columns, Filter filter) {
        return file.file().mayHoldRetractions() ? readWithKinds(file, columns, filter) : read(file, columns, filter);
    }
}
