package io.tarn.server.maintenance;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** What one visit to a table leaves for the next. */
final class Notes {
    final Map<String, Writers> writersByBranch = new HashMap<>();

    /** When orphans were last looked for. */
    long sweptMillis;

    /** When the server last did something that, cut short, could leave orphans. */
    long workedMillis;

    /** Since when every visit has had a failure, or 0. */
    long failingMillis;

    Notes(String text) {
        JsonObject json = JsonObject.parse(text);
        sweptMillis = json.number("swept", 0);
        workedMillis = json.number("worked", 0);
        failingMillis = json.number("failing", 0);
        if (json.findValue("writers") != null) {
            json.object("writers")
                    .toMap()
                    .forEach((branch, writers) -> writersByBranch.put(branch, Writers.of(JsonObject.of(writers))));
        }
    }

    String toText() {
        Map<String, Object> writers = new HashMap<>();
        writersByBranch.forEach((branch, known) -> writers.put(branch, known.toTree()));
        return Json.text(
                Map.of("swept", sweptMillis, "worked", workedMillis, "failing", failingMillis, "writers", writers));
    }
}
