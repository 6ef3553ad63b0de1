package io.tarn.internal.rest;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;

/**
 * A table as its server knows it.
 *
 * @param id stays with the table through a rename, and is never given to another
 * @param isExternal whether its files are outside the server's care
 */
public record TableEntry(String id, TableName name, Location location, boolean isExternal, TableDefinition definition) {
    static TableEntry fromTree(String database, JsonObject json) {
        return new TableEntry(
                json.text("id"),
                new TableName(database, json.text("name")),
                CatalogOptions.location(json.text("path")),
                json.flag("isExternal", false),
                DefinitionJson.definition(json.object("schema")));
    }
}
