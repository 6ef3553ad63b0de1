package io.tarn.sql.engine;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * DuckDB's descriptions of queries, plans and errors. A missing member is an empty value.
 *
 * @param text a scalar's text; else empty
 * @param members an object's members in order; else none
 * @param items an array's items; else none
 */
record Json(String text, Map<String, Json> members, List<Json> items) {
    private static final Json MISSING = new Json("", Map.of(), List.of());
    /** DuckDB itself limits the depth of expressions, and spends several levels of JSON on each. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    static Json parse(String json) {
        try (JsonParser parser = FACTORY.createParser(json)) {
            parser.nextToken();
            return read(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Json read(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Json> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, read(parser));
            }
            return new Json("", members, List.of());
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Json> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new Json("", Map.of(), items);
        }
        return new Json(parser.getText(), Map.of(), List.of());
    }

    Json get(String name) {
        return members.getOrDefault(name, MISSING);
    }

    String text(String name) {
        return get(name).text();
    }

    /** The texts of an array, or this one text. */
    List<String> texts() {
        return text.isEmpty() ? items.stream().map(Json::text).toList() : List.of(text);
    }
}
