package io.tarn.flink.catalog;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.TableDistribution;

/**
 * A table that knows which of its options a statement has hinted. Flink merges hints into a copy's options and does not
 * name them, so a hint that repeats the stored value would pass for no hint.
 */
record HintedTable(CatalogTable table, Set<String> hinted) implements CatalogTable {
    HintedTable(CatalogTable table) {
        this(table, Set.of());
    }

    /** A value that Flink only carried over is the very same string. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public CatalogTable copy(Map<String, String> options) {
        Set<String> keys = new HashSet<>(hinted);
        options.forEach((key, value) -> {
            if (value != getOptions().get(key)) {
                keys.add(key);
            }
        });
        return new HintedTable(table.copy(options), keys);
    }

    @Override
    public CatalogTable copy() {
        return copy(getOptions());
    }

    @Override
    public Map<String, String> getOptions() {
        return table.getOptions();
    }

    @Override
    public Schema getUnresolvedSchema() {
        return table.getUnresolvedSchema();
    }

    @Override
    public String getComment() {
        return table.getComment();
    }

    @Override
    public Optional<String> getDescription() {
        return table.getDescription();
    }

    @Override
    public Optional<String> getDetailedDescription() {
        return table.getDetailedDescription();
    }

    @Override
    public boolean isPartitioned() {
        return table.isPartitioned();
    }

    @Override
    public List<String> getPartitionKeys() {
        return table.getPartitionKeys();
    }

    @Override
    public Optional<Long> getSnapshot() {
        return table.getSnapshot();
    }

    @Override
    public Optional<TableDistribution> getDistribution() {
        return table.getDistribution();
    }
}
