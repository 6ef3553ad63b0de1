package io.tarn.internal.jsonrows;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.RowBuilder;
import io.tarn.data.RowVector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.JsonFault;
import io.tarn.internal.cast.JsonTokens;
import io.tarn.internal.cast.JsonValueParser;
import io.tarn.internal.cast.JsonValueParser.Misfits;
import io.tarn.internal.cast.Spelling;
import io.tarn.internal.cast.Utf8;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.Lines;
import io.tarn.types.RowType;
import org.jspecify.annotations.Nullable;

/** Reads some columns of the object on each line. A blank line holds no row. */
final class JsonLinesReader implements BatchReader {
    private final Chunks chunks;
    private final Lines lines;
    private final RowType columns;
    private final int batchRows;
    private final boolean lenient;
    private final JsonTokens json = new JsonTokens();
    private final JsonValueParser parser;
    private final RowBuilder rows;

    JsonLinesReader(Chunks chunks, RowType columns, int batchRows, boolean lenient) {
        this.chunks = chunks;
        this.lines = new Lines(chunks);
        this.columns = columns;
        this.batchRows = batchRows;
        this.lenient = lenient;
        this.parser = new JsonValueParser(
                columns, json, Spelling.ofFormatTables(), lenient ? Misfits.IGNORED : Misfits.UNKNOWN_NAMES_IGNORED);
        this.rows = (RowBuilder) VectorBuilder.of(columns);
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        while (rows.size() == 0 && lines.fill()) {
            while (rows.size() < batchRows && lines.next()) {
                if (!lenient || isWellFormed()) {
                    addRow();
                }
            }
        }
        return rows.size() == 0 ? null : new Batch(columns, rows.size(), ((RowVector) rows.build()).fields());
    }

    private void addRow() {
        if (!lines.isUtf8()) {
            throw TarnException.invalidData(lines.place() + ": " + Utf8.INVALID);
        }
        json.reset(chunks.text(), lines.start(), lines.end());
        try {
            if (json.peek() != JsonTokens.END) {
                parser.addFields(rows);
                json.expectEnd();
            }
        } catch (JsonFault e) {
            throw e.at(lines.place());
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
