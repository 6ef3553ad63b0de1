package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.cast.TextBuffer;
import io.tarn.internal.cast.TextFormatter;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Writes comma-separated rows that end in a line feed. NULL is an empty field and empty text is {@code ""}. It neither
 * flushes nor closes its stream, and throws the stream's failures as {@link UncheckedIOException}. Not thread-safe.
 */
public final class CsvWriter {
    private final RowType type;
    private final OutputStream output;
    private final TextFormatter[] formatters;
    private final boolean[] mayNeedQuotes;
    private final TextBuffer text = new TextBuffer();

    public CsvWriter(RowType type, OutputStream output) {
        this.type = type;
        this.output = output;
        this.formatters = new TextFormatter[type.size()];
        this.mayNeedQuotes = new boolean[type.size()];
        for (int i = 0; i < formatters.length; i++) {
            formatters[i] = new TextFormatter(type.typeAt(i));
            mayNeedQuotes[i] = type.typeAt(i).layout() == Layout.BYTES || !(type.typeAt(i) instanceof ScalarType);
        }
    }

    public void writeHeader() {
        for (int column = 0; column < type.size(); column++) {
            String name = type.field(column).name();
            int start = text.size();
            text.append(name);
            // A reader finds the separator from the header, so no other candidate may stand there bare.
            if (needsQuotes(start) || name.chars().anyMatch(c -> c == ';' || c == '\t' || c == '|' || c == 0xFEFF)) {
                quote(start);
            }
            endField(column);
        }
        drain();
    }

    public void write(Batch batch) {
        Vector[] columns = batch.columns().toArray(new Vector[0]);
        for (int row = 0; row < batch.rowCount(); row++) {
            appendRow(columns, row);
        }
        drain();
    }

    private void appendRow(Vector[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            if (!columns[column].isNull(row)) {
                int start = text.size();
                formatters[column].append(columns[column], row, text);
                if (mayNeedQuotes[column] && needsQuotes(start)) {
                    quote(start);
                }
            }
            endField(column);
        }
    }

    private void endField(int column) {
        text.append(column == formatters.length - 1 ? '\n' : ',');
    }

    private boolean needsQuotes(int start) {
        byte[] bytes = text.bytes();
        int end = text.size();
        for (int i = start; i < end; i++) {
            byte value = bytes[i];
            if (value <= ',' && (value == ',' || value == '"' || value == '\n' || value == '\r')) {
                return true;
            }
        }
        return start == end || bytes[start] == ' ' || bytes[end - 1] == ' ';
    }

    private void quote(int start) {
        byte[] field = Arrays.copyOfRange(text.bytes(), start, text.size());
        text.truncate(start);
        text.append('"');
        int copied = 0;
        for (int i = 0; i < field.length; i++) {
            if (field[i] == '"') {
                text.append(field, copied, i + 1 - copied);
                copied = i;
            }
        }
        text.append(field, copied, field.length - copied);
        text.append('"');
    }

    private void drain() {
        try {
            output.write(text.bytes(), 0, text.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        text.truncate(0);
    }
}
