package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a grant is on. The parser lets exactly one of these through. */
final class GrantTarget {
    @Option(names = "--table", paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private @Nullable String table;

    @Option(names = "--view", paramLabel = "VIEW", description = "A view, named likewise.")
    private @Nullable String view;

    @Option(names = "--function", paramLabel = "FUNCTION", description = "A function, named likewise.")
    private @Nullable String function;

    @Option(names = "--database", paramLabel = "DB", description = "A database itself.")
    private @Nullable String database;

    @Option(names = "--all-in-database", paramLabel = "DB", description = "All that a database holds, now or later.")
    private @Nullable String allInDatabase;

    @Option(names = "--catalog", description = "The catalog itself, which -w names.")
    private boolean catalog;

    @Option(names = "--all-in-catalog", description = "All that the catalog holds, now or later.")
    boolean allInCatalog;

    /** The protocol's resource. */
    Map<String, String> resource() {
        if (table != null) {
            return entry("table", table);
        }
        if (view != null) {
            return entry("view", view);
        }
        if (function != null) {
            return entry("function", function);
        }
        if (database != null) {
            return Map.of("type", "DATABASE", "database", database);
        }
        if (allInDatabase != null) {
            return Map.of("type", "DATABASE_ALL", "database", allInDatabase);
        }
        return Map.of("type", catalog ? "CATALOG" : "CATALOG_ALL");
    }

    Map<String, String> columnResource() {
        if (table == null) {
            throw TarnException.invalidArgument("Only a table has grants on columns. Give --table.");
        }
        Map<String, String> resource = new HashMap<>(resource());
        resource.put("type", "COLUMN");
        return resource;
    }

    /** The resource, and for a table its columns too. */
    List<Map<String, String>> resources() {
        return table == null ? List.of(resource()) : List.of(resource(), columnResource());
    }

    private static Map<String, String> entry(String noun, String text) {
        TableName name = TableName.parse(text);
        return Map.of("type", noun.toUpperCase(Locale.ROOT), "database", name.database(), noun, name.table());
    }
}
