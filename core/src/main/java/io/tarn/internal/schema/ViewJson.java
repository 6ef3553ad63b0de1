package io.tarn.internal.schema;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A view as Paimon's JDBC catalog and the REST protocol spell it. */
public final class ViewJson {
    private ViewJson() {}

    public static Map<String, @Nullable Object> toTree(View view) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("fields", TypeJson.write(SchemaFactory.numbered(view.columns()).fields()));
        json.put("query", view.query());
        json.put("dialects", view.dialects());
        json.put("comment", view.comment());
        json.put("options", view.options());
        return json;
    }

    public static View fromTree(JsonObject json) {
        return new View(
                TypeJson.readFields(json),
                json.text("query"),
                json.textMap("dialects"),
                json.textMap("options"),
                json.findText("comment"));
    }

    public static byte[] write(View view) {
        return Json.write(toTree(view));
    }

    public static View read(TableName name, byte[] content) {
        return JsonFile.read("the view " + name, content, 1, ViewJson::fromTree);
    }
}
