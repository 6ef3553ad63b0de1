package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.json.Json;
import java.util.List;
import java.util.Map;

/** Spells row filters and column masks as the REST protocol does. */
public final class PolicyText {
    private PolicyText() {}

    public static String filter(String column, String function, Object... literals) {
        return text(Map.of(
                "kind",
                "LEAF",
                "transform",
                Map.of("name", "FIELD_REF", "fieldRef", field(column)),
                "function",
                function,
                "literals",
                List.of(literals)));
    }

    public static String mask(String name, Object... inputs) {
        return text(Map.of("name", name, "inputs", List.of(inputs)));
    }

    /** Fields are found by name, so the index and the type mean nothing. */
    public static Object field(String column) {
        return Map.of("index", 0, "name", column, "type", "STRING");
    }

    public static String text(Object tree) {
        return new String(Json.write(tree), UTF_8);
    }
}
