package io.tarn.internal.schema;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.types.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The content of a schema file. */
final class SchemaJson {
    private static final int VERSION = 3;

    private SchemaJson() {}

    static TableSchema read(Location file, byte[] content) {
        return JsonFile.read(file, content, VERSION, SchemaJson::toSchema);
    }

    static byte[] write(TableSchema schema) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("version", VERSION);
        json.put("id", schema.id());
        json.put("fields", TypeJson.write(schema.columns().fields()));
        json.put("highestFieldId", schema.highestFieldId());
        json.put("partitionKeys", schema.partitionKeys());
        json.put("primaryKeys", schema.primaryKey());
        json.put("options", schema.options());
        json.put("comment", schema.comment());
        json.put("timeMillis", schema.timeMillis());
        return Json.writeIndented(json);
    }

    private static TableSchema toSchema(JsonObject json) {
        Map<String, String> options = json.textMap("options");
        // Defaults are not stored, and older versions had others.
        long version = json.number("version", 1);
        if (version <= 1) {
            options.putIfAbsent("bucket", "1");
        }
        if (version <= 2) {
            options.putIfAbsent("file.format", "orc");
        }
        RowType columns = TypeJson.readFields(json);
        return new TableSchema(
                json.number("id"),
                columns,
                (int) json.number("highestFieldId"),
                keyColumns(json, "primaryKeys", columns),
                keyColumns(json, "partitionKeys", columns),
                options,
                json.findText("comment"),
                json.number("timeMillis", 0));
    }

    private static List<String> keyColumns(JsonObject json, String member, RowType columns) {
        List<String> names = json.texts(member);
        for (String name : names) {
            if (columns.find(name) < 0) {
                throw new IllegalArgumentException("'" + member + "' names '" + name + "', which is not a column");
            }
        }
        return names;
    }
}
