package io.tarn.server.catalog;

import static io.tarn.internal.schema.PlainSchemas.PATH;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.FirstSchemas;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.types.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that a request describes. It may have features and types that only Paimon's clients have. */
public final class TableDraft {
    private static final List<String> PLAIN_TYPES =
            List.of("format-table", "object-table", "lance-table", "iceberg-table");

    private final ForeignTypes types = new ForeignTypes();
    private final TableDefinition definition;

    public TableDraft(JsonObject schema) {
        definition = DefinitionJson.definition(types.hideNew(schema));
    }

    /** Whatever Paimon table lies at a path. */
    static TableDraft at(String path) {
        return new TableDraft(JsonObject.of(Map.of("options", Map.of(PATH, path))));
    }

    String type() {
        return Entry.tableTypeOf(definition.options());
    }

    /** Only an external table has one. */
    @Nullable
    String path() {
        return definition.options().get(PATH);
    }

    ForeignTypes types() {
        return types;
    }

    /** With the stand-ins of {@link #types}. */
    TableSchema firstSchema(HostedCatalog catalog) {
        Map<String, String> options = new LinkedHashMap<>(definition.options());
        options.remove(PATH);
        TableDefinition stored = new TableDefinition(
                definition.columns(),
                definition.primaryKey(),
                definition.partitionKeys(),
                options,
                definition.comment());
        if (!Entry.hasSnapshots(type()) && !PLAIN_TYPES.contains(type())) {
            throw TarnException.invalidArgument(
                    "There is no table type '" + type() + "'." + Suggestions.hint(type(), PLAIN_TYPES));
        }
        TableSchema schema = Entry.hasSnapshots(type())
                ? new FirstSchemas(
                                catalog.settings().options(),
                                catalog.environment().clock())
                        .forAnyClient(stored)
                : PlainSchemas.first(stored, 0);
        types.check(RowType.of(), schema);
        checkRowTracking(schema);
        return schema;
    }

    /** Paimon's clients leave these rules to the server. */
    private static void checkRowTracking(TableSchema schema) {
        boolean tracks = Boolean.parseBoolean(schema.options().get("row-tracking.enabled"));
        if (tracks
                && (schema.hasPrimaryKey()
                        || !schema.options().getOrDefault("bucket", "-1").equals("-1"))) {
            throw TarnException.invalidArgument(
                    "'row-tracking.enabled' needs a table with no primary key and no buckets. Remove those, or the option.");
        }
        if (!tracks && Boolean.parseBoolean(schema.options().get("data-evolution.enabled"))) {
            throw TarnException.invalidArgument(
                    "'data-evolution.enabled' needs 'row-tracking.enabled' = 'true'. Set both, or neither.");
        }
    }

    /** A draft with no columns fits any table. */
    void checkMatches(Location location, JsonObject found) {
        TableDefinition existing = DefinitionJson.definition(types.hide(found));
        if (definition.columns().size() > 0
                && !(definition.columns().names().equals(existing.columns().names())
                        && definition.primaryKey().equals(existing.primaryKey())
                        && definition.partitionKeys().equals(existing.partitionKeys()))) {
            throw TarnException.invalidArgument(
                    "The table in " + location + " has other columns or keys. Give the same ones, or none.");
        }
    }
}
