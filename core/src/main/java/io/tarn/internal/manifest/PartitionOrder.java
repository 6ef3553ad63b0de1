package io.tarn.internal.manifest;

import io.tarn.data.Batch;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The distinct partitions of some entries, decoded once so that they can be ordered and summarised by value. */
final class PartitionOrder {
    private final RowType type;
    private final List<List<ManifestEntry>> groups;
    private final Batch values;

    PartitionOrder(RowType type, List<ManifestEntry> entries) {
        Map<BinaryRow, List<ManifestEntry>> byPartition = new LinkedHashMap<>();
        for (ManifestEntry entry : entries) {
            byPartition
                    .computeIfAbsent(entry.partition(), unused -> new ArrayList<>())
                    .add(entry);
        }
        this.type = type;
        groups = new ArrayList<>(byPartition.values());
        values = BinaryRow.toBatch(type, new ArrayList<>(byPartition.keySet()));
    }

    /** Each partition's entries in their given order, by ascending partition with nulls first. */
    List<List<ManifestEntry>> sortedGroups() {
        return IntStream.of(ValueOrder.ascending(values)).mapToObj(groups::get).toList();
    }

    /** The bounds of each partition column. A null count counts entries. */
    Stats stats() {
        List<Vector> bounds = new ArrayList<>();
        long[] nullCounts = new long[type.size()];
        for (int field = 0; field < type.size(); field++) {
            Vector column = values.column(field);
            int min = 0;
            int max = 0;
            for (int row = 0; row < groups.size(); row++) {
                if (column.isNull(row)) {
                    nullCounts[field] += groups.get(row).size();
                } else {
                    min = column.isNull(min) || compare(field, row, min) < 0 ? row : min;
                    max = compare(field, row, max) > 0 ? row : max;
                }
            }
            bounds.add(column.take(new int[] {min, max}, 0, 2, null));
        }
        return new Stats(BinaryRow.of(type, bounds, 0), BinaryRow.of(type, bounds, 1), nullCounts);
    }

    private int compare(int field, int a, int b) {
        return ValueOrder.compareNullsFirst(type.typeAt(field).kind(), values.column(field), a, b);
    }
}
