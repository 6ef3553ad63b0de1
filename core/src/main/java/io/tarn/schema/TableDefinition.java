package io.tarn.schema;

import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table to create. The catalog checks it, numbers its fields and makes its key columns NOT NULL. */
public record TableDefinition(
        RowType columns,
        List<String> primaryKey,
        List<String> partitionKeys,
        Map<String, String> options,
        @Nullable String comment) {
    public TableDefinition {
        primaryKey = List.copyOf(primaryKey);
        partitionKeys = List.copyOf(partitionKeys);
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** An unpartitioned append table. */
    public static TableDefinition of(RowType columns) {
        return new TableDefinition(columns, List.of(), List.of(), Map.of(), null);
    }

    public static TableDefinition of(Field... columns) {
        return of(RowType.of(columns));
    }

    public TableDefinition withPrimaryKey(String... names) {
        return new TableDefinition(columns, List.of(names), partitionKeys, options, comment);
    }

    public TableDefinition partitionedBy(String... names) {
        return new TableDefinition(columns, primaryKey, List.of(names), options, comment);
    }

    public TableDefinition withOption(String key, String value) {
        return withOptions(Map.of(key, value));
    }

    /** Adds to the options, replacing those with the same key. */
    public TableDefinition withOptions(Map<String, String> more) {
        Map<String, String> merged = new LinkedHashMap<>(options);
        merged.putAll(more);
        return new TableDefinition(columns, primaryKey, partitionKeys, merged, comment);
    }

    public TableDefinition withComment(String text) {
        return new TableDefinition(columns, primaryKey, partitionKeys, options, text);
    }
}
