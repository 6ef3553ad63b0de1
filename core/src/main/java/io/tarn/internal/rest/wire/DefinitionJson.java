package io.tarn.internal.rest.wire;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.TypeJson;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The protocol's Schema: a table's columns, keys, options and comment. */
public final class DefinitionJson {
    private DefinitionJson() {}

    public static Map<String, @Nullable Object> toTree(TableSchema schema) {
        return tree(schema.definition());
    }

    /** Numbers the fields, as the protocol requires. An object table has none. */
    public static Map<String, @Nullable Object> toTree(TableDefinition definition) {
        RowType columns = definition.columns();
        return tree(new TableDefinition(
                columns.size() == 0 ? columns : SchemaFactory.numbered(columns),
                definition.primaryKey(),
                definition.partitionKeys(),
                definition.options(),
                definition.comment()));
    }

    /** Keeps the fields' ids, and checks nothing but the shape. */
    public static TableDefinition definition(JsonObject json) {
        return new TableDefinition(
                json.findValue("fields") == null ? RowType.of() : TypeJson.readFields(json),
                keys(json, "primaryKeys"),
                keys(json, "partitionKeys"),
                json.textMap("options"),
                json.findText("comment"));
    }

    private static List<String> keys(JsonObject json, String member) {
        return json.findValue(member) == null ? List.of() : json.texts(member);
    }

    private static Map<String, @Nullable Object> tree(TableDefinition definition) {
        return Json.object(
                "fields",
                TypeJson.write(definition.columns().fields()),
                "partitionKeys",
                definition.partitionKeys(),
                "primaryKeys",
                definition.primaryKey(),
                "options",
                definition.options(),
                "comment",
                definition.comment());
    }
}
