package io.tarn.internal.store;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tests partitions against a filter on partition columns, each distinct one once. Thread-safe. */
public final class PartitionMatcher {
    private final RowType type;
    private final Filter filter;
    private final boolean matchesAll;
    private final Map<BinaryRow, Boolean> known = new ConcurrentHashMap<>();

    public PartitionMatcher(RowType partitionType, Filter filter) {
        this.type = partitionType;
        this.filter = filter;
        this.matchesAll = filter.matchesAll();
    }

    public boolean matches(BinaryRow partition) {
        if (matchesAll) {
            return true;
        }
        Boolean matches = known.get(partition);
        if (matches == null) {
            matches = filter.select(BinaryRow.toBatch(type, List.of(partition))).length > 0;
            known.put(partition, matches);
        }
        return matches;
    }
}
