package io.tarn.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.tarn.data.ListBuilder;
import io.tarn.data.RowBuilder;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a value from JSON: an ARRAY from an array; a MAP, MULTISET or ROW from an object; a scalar from its text. */
final class JsonValueParser implements TextParser {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final DataType type;
    private final List<JsonValueParser> children;
    private final TextParser fromString;
    private final @Nullable DistinctKeys distinctKeys;

    JsonValueParser(DataType type) {
        this.type = type;
        this.children = type.children().stream().map(JsonValueParser::new).toList();
        this.fromString = type instanceof ScalarType scalar ? ScalarParsers.of(scalar) : this;
        // The JSON parser refuses a repeated name, which is enough where keys stay text.
        boolean parsesKeys = (type.kind() == TypeKind.MAP || type.kind() == TypeKind.MULTISET)
                && !DistinctKeys.keyType(type).kind().isText();
        this.distinctKeys = parsesKeys ? new DistinctKeys(type) : null;
    }

    @Override
    public boolean add(byte[] text, int start, int end, VectorBuilder values) {
        try (JsonParser json = JSON.createParser(new String(text, start, end - start, UTF_8))) {
            return json.nextToken() != null && addValue(json, values) && json.nextToken() == null;
        } catch (IOException malformed) {
            return false;
        }
    }

    private boolean addValue(JsonParser json, VectorBuilder values) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            values.addNull();
            return type.nullable();
        }
        return switch (type.kind()) {
            case ARRAY -> token == JsonToken.START_ARRAY && addElements(json, (ListBuilder) values);
            case MAP, MULTISET -> token == JsonToken.START_OBJECT && addEntries(json, (ListBuilder) values);
            case ROW -> token == JsonToken.START_OBJECT && addFields(json, (RowBuilder) values);
            default -> token.isScalarValue() && addString(json.getText(), values);
        };
    }

    private boolean addString(String text, VectorBuilder values) {
        byte[] bytes = text.getBytes(UTF_8);
        // An escaped half of a surrogate pair has no UTF-8 form, and would turn into a question mark.
        return new String(bytes, UTF_8).equals(text) && fromString.add(bytes, 0, bytes.length, values);
    }

    private boolean addElements(JsonParser json, ListBuilder lists) throws IOException {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!children.get(0).addValue(json, lists.elements())) {
                return false;
            }
        }
        lists.endRow();
        return true;
    }

    private boolean addEntries(JsonParser json, ListBuilder maps) throws IOException {
        List<JsonValueParser> entry = children.get(0).children;
        RowBuilder entries = (RowBuilder) maps.elements();
        int first = entries.size();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            if (!entry.get(0).addString(key, entries.field(0)) || !entry.get(1).addValue(json, entries.field(1))) {
                return false;
            }
            entries.endRow();
        }
        maps.endRow();
        return distinctKeys == null
                || distinctKeys
                        .findRepeat(entries.field(0).build(), first, entries.size())
                        .isEmpty();
    }

    private boolean addFields(JsonParser json, RowBuilder rows) throws IOException {
        RowType row = (RowType) type;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            int index = row.find(name);
            json.nextToken();
            if (index < 0 || !children.get(index).addValue(json, rows.field(index))) {
                return false;
            }
        }
        for (int i = 0; i < row.size(); i++) {
            if (rows.field(i).size() == rows.size()) {
                if (!row.typeAt(i).nullable()) {
                    return false;
                }
                rows.field(i).addNull();
            }
        }
        rows.endRow();
        return true;
    }
}
