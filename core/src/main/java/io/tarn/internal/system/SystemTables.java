package io.tarn.internal.system;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.compaction.CompactionOptions;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.scan.TableRows;
import io.tarn.internal.scan.Visibility;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Finds system tables by name. */
public final class SystemTables {
    private static final Map<String, UnaryOperator<RowSource>> BY_NAME = Map.ofEntries(
            Map.entry("snapshots", rows -> HistoryListings.SNAPSHOTS),
            Map.entry("schemas", rows -> HistoryListings.SCHEMAS),
            Map.entry("options", rows -> HistoryListings.OPTIONS),
            Map.entry("tags", rows -> HistoryListings.TAGS),
            Map.entry("branches", rows -> HistoryListings.BRANCHES),
            Map.entry("consumers", rows -> HistoryListings.CONSUMERS),
            Map.entry("files", FileListings::files),
            Map.entry("manifests", rows -> FileListings.MANIFESTS),
            Map.entry("partitions", rows -> FileListings.PARTITIONS),
            Map.entry("audit_log", AuditLog::new),
            Map.entry("ro", rows -> new TableRows(SystemTables::lastFullCompaction)));

    private SystemTables() {}

    /** The system table of this name, such as {@code files}, in any letter case. */
    public static Table of(Table table, String name) {
        StoredTable.refusePlain(table);
        String kind = name.toLowerCase(Locale.ROOT);
        UnaryOperator<RowSource> view = BY_NAME.get(kind);
        if (view == null) {
            Set<String> names = new TreeSet<>(BY_NAME.keySet());
            throw TarnException.notFound("There is no system table $" + name + ". "
                    + Suggestions.nearest(kind, names)
                            .map(meant -> "Did you mean $" + meant + "?")
                            .orElse("There are $" + String.join(", $", names) + "."));
        }
        return new SystemTable(table, kind, view);
    }

    private static Visibility lastFullCompaction(TableSchema schema) {
        return Visibility.fromLevel(schema.hasPrimaryKey() ? CompactionOptions.levels(schema.options()) - 1 : 0);
    }
}
