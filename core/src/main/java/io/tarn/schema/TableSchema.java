package io.tarn.schema;

import io.tarn.types.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of a table's columns, keys and options, as the table stores it. */
public record TableSchema(
        long id,
        RowType columns,
        int highestFieldId,
        List<String> primaryKey,
        List<String> partitionKeys,
        Map<String, String> options,
        @Nullable String comment,
        long timeMillis)
        implements Serializable {
    public TableSchema {
        primaryKey = List.copyOf(primaryKey);
        partitionKeys = List.copyOf(partitionKeys);
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** This schema with more options, which replace those with the same key. */
    public TableSchema withOptions(Map<String, String> more) {
        Map<String, String> merged = new LinkedHashMap<>(options);
        merged.putAll(more);
        return withOnlyOptions(merged);
    }

    /** This schema with these options and no others. */
    public TableSchema withOnlyOptions(Map<String, String> all) {
        return new TableSchema(id, columns, highestFieldId, primaryKey, partitionKeys, all, comment, timeMillis);
    }

    /** What would create a table like this one. */
    public TableDefinition definition() {
        return new TableDefinition(columns, primaryKey, partitionKeys, options, comment);
    }

    public boolean hasPrimaryKey() {
        return !primaryKey.isEmpty();
    }

    /** The primary key without the partition keys: what data files are sorted by. */
    public List<String> trimmedKey() {
        List<String> key = new ArrayList<>(primaryKey);
        key.removeAll(partitionKeys);
        return key;
    }

    public RowType partitionType() {
        return columns.select(partitionKeys);
    }

    public RowType keyType() {
        return columns.select(trimmedKey());
    }
}
