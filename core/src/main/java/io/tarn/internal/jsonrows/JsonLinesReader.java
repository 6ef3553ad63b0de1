package io.tarn.internal.jsonrows;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.Lines;
import io.tarn.internal.textform.JsonBatchBuilder;
import io.tarn.internal.textform.JsonFault;
import io.tarn.internal.textform.JsonMisfits;
import io.tarn.internal.textform.JsonReading;
import io.tarn.internal.textform.JsonTokens;
import io.tarn.internal.textform.Spelling;
import io.tarn.internal.textform.Utf8;
import io.tarn.types.RowType;
import org.jspecify.annotations.Nullable;

/** Reads some columns of the object on each line. A blank line holds no row. */
final class JsonLinesReader implements BatchReader {
    private final Chunks chunks;
    private final Lines lines;

    private final int batchRows;
    private final boolean lenient;
    private final JsonTokens json = new JsonTokens();
    private final JsonBatchBuilder rows;

    JsonLinesReader(Chunks chunks, RowType columns, int batchRows, boolean lenient) {
        this.chunks = chunks;
        this.lines = new Lines(chunks);

        this.batchRows = batchRows;
        this.lenient = lenient;
        JsonMisfits misfits = lenient ? JsonMisfits.IGNORED : JsonMisfits.UNKNOWN_NAMES_IGNORED;
        this.rows = new JsonBatchBuilder(columns, JsonReading.of(json, misfits, Spelling.ofFormatTables()));
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        try {
            while (rows.size() == 0 && lines.fill()) {
                boolean more;
                do {
                    more = readLine();
                } while (more && rows.size() < batchRows);
            }
            return rows.size() == 0 ? null : rows.build();
        } catch (JsonFault e) {
            throw e.at(chunks.file().place(chunks.position() + e.position()));
        }
    }

    /** Returns false at the end of the chunk. */
    private boolean readLine() {
        if (!lenient && lines.nextUnended()) {
            json.resetToLine(chunks.text(), lines.start(), chunks.length());
            addRow();
            lines.endsAt(json.position());
            return true;
        }
        if (!lines.next()) {
            return false;
        }
        if (!lenient || isWellFormed()) {
            if (!lines.isUtf8()) {
                throw new JsonFault(lines.start(), Utf8.INVALID);
            }
            json.reset(chunks.text(), lines.start(), lines.end());
            addRow();
        }
        return true;
    }

    private void addRow() {
        if (json.peek() != JsonTokens.END) {
            rows.addRow();
            json.expectEnd();
        }
    }

    /** Half a row cannot be taken back, so a line that may be skipped is checked first. */
    private boolean isWellFormed() {
        json.reset(chunks.text(), lines.start(), lines.end());
        try {
            boolean isObject = json.peek() == '{';
            json.skipValue();
            return isObject && json.peek() == JsonTokens.END && lines.isUtf8();
        } catch (JsonFault malformed) {
            return false;
        }
    }

    @Override
    public void close() {
        chunks.close();
    }
}
