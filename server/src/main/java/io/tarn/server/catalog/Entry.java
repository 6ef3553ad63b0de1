package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.MaintenanceOptions;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.schema.TableType;
import io.tarn.schema.TableName;
import io.tarn.server.access.Resource;
import io.tarn.server.access.ResourceType;
import io.tarn.server.database.Row;
import io.tarn.storage.Location;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or function.
 *
 * @param name of a dropped one, the name that it had
 * @param category {@code TABLE}, {@code VIEW} or {@code FUNCTION}
 * @param tableType the option {@code type}; empty unless this is a table
 * @param definition JSON; for a Paimon table, a copy of its newest schema
 * @param guarded whether it has ever had a row filter, column mask or column grant
 * @param unfinished whether the {@link Journal} has a change of it under way
 * @param version counts changes, so that none is lost to another
 * @param purgeAtMillis only of one that was dropped, or is staged
 */
public record Entry(
        String id,
        String catalog,
        @Nullable String databaseId,
        TableName name,
        ResourceType category,
        String tableType,
        @Nullable Location location,
        Origin origin,
        String definition,
        boolean guarded,
        boolean unfinished,
        long version,
        Authorship authorship,
        @Nullable Long purgeAtMillis) {
    static final String STAGED_PREFIX = "_staged_";

    /** Whose a table's directory is. */
    public enum Origin {
        /** The server made it, under a name that is never used again. */
        OWN,
        /** It was in the warehouse already, where other programs may still use it. */
        ADOPTED,
        /** It lies elsewhere, gets no credentials, and is never deleted. */
        EXTERNAL
    }

    public static Entry of(Row row) {
        String location = row.findText("location");
        String name = row.findText("name");
        return new Entry(
                row.text("id"),
                row.text("catalog"),
                row.findText("database_id"),
                new TableName(row.text("database_name"), name != null ? name : row.text("pending_name")),
                ResourceType.valueOf(row.text("category")),
                row.text("table_type"),
                location == null ? null : new Location(location),
                Origin.valueOf(row.text("origin")),
                row.text("definition"),
                row.flag("guarded"),
                row.findText("unfinished") != null,
                row.number("version"),
                Authorship.of(row),
                row.findNumber("purge_at"));
    }

    public Resource resource() {
        return new Resource(category, catalog, databaseId, id, name.toString());
    }

    public JsonObject json() {
        return JsonObject.parse(definition);
    }

    /** Whether it is a Paimon table, with schemas and snapshots in its directory. */
    public boolean hasSnapshots() {
        return hasSnapshots(tableType);
    }

    /** The one spelling of the option {@code type}, which Paimon reads in any letter case. */
    static String tableTypeOf(Map<String, String> options) {
        return options.getOrDefault(TableType.KEY, TableType.TABLE.value())
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    static boolean hasSnapshots(String tableType) {
        return tableType.equals("table") || tableType.equals("materialized-table");
    }

    /** Whether the server looks after it. Tables that other programs may be looking after must ask for that. */
    public boolean isMaintained() {
        return hasSnapshots() && isMaintainedWith(json().textMap("options"));
    }

    public boolean isMaintainedWith(Map<String, String> options) {
        try {
            return MaintenanceOptions.ENABLED.find(options).orElse(origin == Origin.OWN);
        } catch (TarnException unclear) {
            // Paimon stores any text, and its writers must not fail for it.
            return false;
        }
    }

    /** Whether purging it deletes a directory. */
    boolean ownsFiles() {
        return location != null && origin != Origin.EXTERNAL;
    }

    public boolean isStaged() {
        return purgeAtMillis != null && name.table().startsWith(STAGED_PREFIX);
    }
}
