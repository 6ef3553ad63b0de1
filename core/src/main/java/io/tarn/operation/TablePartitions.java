package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.data.ValueOrder;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.formattable.FormatTable;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists and drops the partitions of a table. Conditions name partition columns only, and need not name all. */
public record TablePartitions(Table table) {
    public TablePartitions {
        if (table.schema().partitionKeys().isEmpty()) {
            throw TarnException.invalidArgument(table.name() + " has no partition keys. Name a partitioned table.");
        }
    }

    /** The values of the matching partitions that hold files, in order, with nulls first. */
    public Batch list(Predicate condition) {
        RowType type = table.schema().partitionType();
        Filter filter = Filter.bind(condition, type);
        List<BinaryRow> partitions = table instanceof FormatTable files
                ? files.partitions(filter)
                : LiveFiles.latest(StoredTable.unrestricted(table, "list the partitions of")).matching(filter).stream()
                        .map(ManifestEntry::partition)
                        .distinct()
                        .toList();
        Batch values = BinaryRow.toBatch(type, partitions);
        int[] order = ValueOrder.ascending(values);
        return values.take(order, 0, order.length, null);
    }

    /** A condition that only the greatest partition matches, or none if there is none. */
    public Predicate greatest() {
        Batch all = list(Predicate.and());
        return Predicate.anyOf(all.take(new int[] {all.rowCount() - 1}, 0, Math.min(1, all.rowCount()), null));
    }

    /** Removes the rows of the matching partitions in one commit, and returns how many matched just before. */
    public int drop(Predicate condition) {
        int count = list(condition).rowCount();
        if (table instanceof FormatTable files) {
            files.dropPartitions(condition);
        } else {
            table.newCommit().overwrite(condition).commit();
        }
        return count;
    }

    /**
     * Registers a partition of a format table whose partitions the catalog manages, so that the files in it are read.
     *
     * @param values one for each partition key
     * @param location absent for the usual directory
     */
    public void add(List<?> values, @Nullable Location location) {
        if (!(table instanceof FormatTable files)) {
            throw TarnException.unsupported(
                    "The partitions of " + table.name() + " appear with their rows. Insert some.");
        }
        Batch row = new BatchBuilder(table.schema().partitionType())
                .addRow(RowKind.INSERT, values)
                .build();
        files.addPartition(BinaryRow.of(row.type(), row.columns(), 0), location);
    }
}
