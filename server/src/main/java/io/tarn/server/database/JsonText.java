package io.tarn.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;

/** JSON as the database holds it. */
public final class JsonText {
    private JsonText() {}

    public static String write(Object tree) {
        return new String(Json.write(tree), UTF_8);
    }

    public static Object parse(String text) {
        return Json.parse(text.getBytes(UTF_8));
    }

    public static JsonObject object(String text) {
        return JsonObject.of(parse(text));
    }
}
