package io.tarn.internal.jsonrows;

import io.tarn.data.Batch;
import io.tarn.data.IntBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.inference.LoadedCellParser;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.text.ChunkedFile;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.textform.ByteSearch;
import io.tarn.internal.textform.JsonBatchBuilder;
import io.tarn.internal.textform.JsonFault;
import io.tarn.internal.textform.JsonMisfits;
import io.tarn.internal.textform.JsonReading;
import io.tarn.internal.textform.JsonTokens;
import io.tarn.internal.textform.TextParser;
import io.tarn.internal.textform.Utf8;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A JSON file to load: objects one after another, or one array of them, in chunks that can be read on any thread. */
public final class JsonRowsFile {
    private static final int EDGE_BYTES = 64 * 1024;

    private final String name;
    private final Set<Notation> chosen;
    private final ChunkedFile chunks;
    private final ValueEvidence all = new ValueEvidence();
    private @Nullable JsonDates dates;

    /** Finds the chunks. The caller closes the file. */
    public JsonRowsFile(InputFile file, String name, Set<Notation> chosen) {
        this.name = name;
        this.chosen = chosen;
        TextFile text = TextFile.plain(file, name);
        byte[] head = text.read(0, EDGE_BYTES);
        JsonTokens json = new JsonTokens();
        json.reset(head, Chunks.markLength(head, head.length), head.length);
        if (json.peek() == JsonTokens.END && head.length == text.sizeBytes()) {
            throw TarnException.invalidData(name + " is empty. A JSON file needs objects, or an array of them.");
        }
        long end = json.skip('[') ? arrayEnd(text) : text.sizeBytes();
        chunks = ChunkedFile.cut(text, json.position(), end, Chunks.USUAL_BYTES, JsonRowsFile::afterLastObject);
    }

    public ChunkedFile chunks() {
        return chunks;
    }

    /** Finds the columns and what they can be, from every value and on all cores. Call it once, and first. */
    public Map<String, ValueEvidence> examine(LongConsumer progress) {
        chunks.inParallel(
                progress,
                (from, to) -> {
                    ValueEvidence part = new ValueEvidence();
                    JsonTokens json = new JsonTokens();
                    try (Chunks open = chunks.open(from, to)) {
                        while (open.next()) {
                            forEachRow(open, json, () -> part.addRow(json));
                        }
                    }
                    return part;
                },
                all::addFields);
        return all.fields();
    }

    /** Changes what {@link #examine} found for strings that are dates in another spelling than ISO. */
    public void examineDates(Consumer<String> notes) {
        dates().settle(notes);
    }

    private synchronized JsonDates dates() {
        if (dates == null) {
            dates = new JsonDates(name, all, chosen, visitor -> {
                JsonTokens json = new JsonTokens();
                try (Chunks open = chunks.open(0, chunks.count())) {
                    while (open.next()) {
                        forEachRow(open, json, () -> all.revisit(json, visitor));
                    }
                }
            });
        }
        return dates;
    }

    private TextParser parserOf(List<String> fields, DataType type) {
        return type.kind() == TypeKind.DATE || type.kind().isTimestamp()
                ? new LoadedCellParser(type, () -> dates().of(fields), false)
                : TextParser.of(type);
    }

    /** Reads a chunk as some of a table's columns, which must be all that the file has, and makes rows of the table. */
    public Batch read(int chunk, RowType columns, RowType table) {
        RowType nullable = RowType.of(columns.fields().stream()
                .map(field -> field.withType(field.type().withNullable(true)))
                .toList());
        JsonTokens json = new JsonTokens();
        JsonBatchBuilder rows =
                new JsonBatchBuilder(nullable, new JsonReading(json, JsonMisfits.REFUSED, this::parserOf, List.of()));
        IntBuilder starts = (IntBuilder) VectorBuilder.of(DataTypes.INT);
        try (Chunks open = chunks.open(chunk, chunk + 1)) {
            open.next();
            forEachRow(open, json, () -> {
                starts.add(json.position());
                rows.addRow();
            });
            return BatchCast.byName(nullable, table)
                    .apply(
                            build(rows, open),
                            row -> open.file().place(open.position() + ((IntVector) starts.build()).get(row)));
        }
    }

    private static Batch build(JsonBatchBuilder rows, Chunks chunk) {
        try {
            return rows.build();
        } catch (JsonFault e) {
            throw located(e, chunk);
        }
    }

    private static TarnException located(JsonFault fault, Chunks chunk) {
        return fault.at(chunk.file().place(chunk.position() + fault.position()));
    }

    private static void forEachRow(Chunks chunk, JsonTokens json, Runnable readRow) {
        json.reset(chunk.text(), 0, chunk.length());
        try {
            int invalid = new Utf8().findInvalid(chunk.text(), 0, chunk.length());
            if (invalid >= 0) {
                throw new JsonFault(invalid, Utf8.INVALID);
            }
            for (json.skip(','); json.peek() != JsonTokens.END; json.skip(',')) {
                readRow.run();
            }
        } catch (JsonFault e) {
            throw located(e, chunk);
        }
    }

    private static long arrayEnd(TextFile text) {
        long from = Math.max(0, text.sizeBytes() - EDGE_BYTES);
        byte[] tail = text.read(from, EDGE_BYTES);
        int last = tail.length - 1;
        while (last > 0 && tail[last] >= 0 && tail[last] <= ' ') {
            last--;
        }
        if (tail[last] != ']') {
            throw TarnException.invalidData(
                    text.place(from + last) + ": the file does not end by closing its array. Check that it is whole.");
        }
        return from + last;
    }

    private static int afterLastObject(byte[] text, int length) {
        int boundary = 0;
        int depth = 0;
        for (int i = 0; i < length; i++) {
            if (text[i] == '"') {
                do {
                    i = ByteSearch.find(text, i + 1, length, (byte) '"', (byte) '\\');
                } while (i < length && text[i] == '\\' && ++i < length);
            } else if (text[i] == '{') {
                depth++;
            } else if (text[i] == '}' && --depth <= 0) {
                boundary = i + 1;
            }
        }
        return boundary;
    }
}
