package io.tarn.internal.jsonrows;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.LineFormat;
import io.tarn.internal.text.TextOptions;
import io.tarn.internal.text.TextWriter;
import io.tarn.internal.textform.JsonFormatter;
import io.tarn.internal.textform.Spelling;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;

/** JSON as format tables keep it: an object on each line, whose members are found by name. */
public final class JsonFormat extends LineFormat {
    private final boolean lenient;
    private final TextOptions.NullKeyMode nullKeyMode;

    public JsonFormat(Map<String, String> options) {
        super(options, TextOptions.JSON_LINE_END);
        lenient = TextOptions.JSON_LENIENT.get(options);
        nullKeyMode = TextOptions.JSON_NULL_KEY_MODE.get(options);
    }

    @Override
    public String name() {
        return "json";
    }

    @Override
    public LineFormat configured(Map<String, String> tableOptions) {
        return new JsonFormat(tableOptions);
    }

    @Override
    public Optional<String> objectionTo(Field column) {
        return objectionTo(column.type());
    }

    private static Optional<String> objectionTo(DataType type) {
        if (type.kind() == TypeKind.MULTISET) {
            return Optional.of("JSON has no MULTISET");
        }
        if (type instanceof MapType map
                && (!(map.key() instanceof ScalarType)
                        || map.key().kind().isBinary()
                        || map.key().kind() == TypeKind.TIME
                        || map.key().kind() == TypeKind.TIMESTAMP_LTZ)) {
            return Optional.of(
                    "a name in JSON cannot carry a key of type " + map.key().withNullable(true));
        }
        return type.children().stream()
                .flatMap(child -> objectionTo(child).stream())
                .findFirst();
    }

    @Override
    protected BatchReader decode(Chunks chunks, RowType stored, RowType columns, int batchRows) {
        return new JsonLinesReader(chunks, columns, batchRows, lenient);
    }

    @Override
    protected TextWriter encoder(RowType columns, OutputStream output) {
        JsonFormatter formatter = new JsonFormatter(columns, Spelling.ofFormatTables(), this::nullKey);
        return new TextWriter(
                (values, row, text) -> {
                    int start = text.size();
                    formatter.appendObject(values, row, text);
                    if (lineEnd.isUsual()) {
                        lineEnd.appendTo(text);
                    } else {
                        endLine(text, start);
                    }
                },
                output);
    }

    private Optional<String> nullKey() {
        return switch (nullKeyMode) {
            case DROP -> Optional.empty();
            case LITERAL -> Optional.of(TextOptions.JSON_NULL_KEY.get(options));
            case FAIL ->
                throw TarnException.invalidData(
                        "A map has a NULL key, which JSON cannot carry. Remove it, or set the option json.map-null-key-mode to drop or literal.");
        };
    }
}
