package io.tarn.internal.stream;

import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.scan.DataSplit;
import io.tarn.internal.scan.TableSplit;
import io.tarn.internal.store.TableStore;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.Function;

/**
 * One snapshot's changes in several partitions, between which keys may have moved. The deletes of all come first, or a
 * reader that goes by the key alone could apply a move's delete after its insert.
 *
 * @param areDifferences whether the parts change a key at most once. If not, what follows the deletes is merged
 */
record DeletesFirstSplit(List<DataSplit> parts, boolean areDifferences) implements TableSplit {
    @Override
    public BatchReader read(TableStore store, RowType columns, Filter filter) {
        Function<DataSplit, BatchReader> deletes =
                part -> part.read(store, columns, filter).map(batch -> Kinds.only(batch, this::deletes));
        Function<DataSplit, BatchReader> rest = part -> areDifferences
                ? part.read(store, columns, filter).map(batch -> Kinds.only(batch, kind -> !deletes(kind)))
                : new DataSplit(part.files(), part.deletions(), DataSplit.Reading.MERGED).read(store, columns, filter);
        return BatchReader.concat(List.of(deletes, rest), pass -> BatchReader.concat(parts, pass));
    }

    private boolean deletes(int kind) {
        return areDifferences ? kind == RowKind.DELETE.code() : RowKind.retracts(kind);
    }

    @Override
    public long rowCount() {
        return parts.stream().mapToLong(Split::rowCount).sum();
    }

    @Override
    public long sizeBytes() {
        return parts.stream().mapToLong(Split::sizeBytes).sum();
    }

    @Override
    public int fileCount() {
        return parts.stream().mapToInt(Split::fileCount).sum();
    }
}
