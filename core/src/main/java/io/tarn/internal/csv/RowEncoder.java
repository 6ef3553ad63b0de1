package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.cast.TextBuffer;
import io.tarn.internal.cast.TextFormatter;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.Arrays;

/** Turns rows into CSV text, with quotes only where a reader needs them. */
final class RowEncoder {
    private final RowType type;
    private final TextFormatter[] formatters;
    private final boolean[] mayNeedQuotes;
    private final TextBuffer text = new TextBuffer();

    RowEncoder(RowType type) {
        this.type = type;
        this.formatters = new TextFormatter[type.size()];
        this.mayNeedQuotes = new boolean[type.size()];
        for (int i = 0; i < formatters.length; i++) {
            formatters[i] = new TextFormatter(type.typeAt(i));
            mayNeedQuotes[i] = type.typeAt(i).layout() == Layout.BYTES || !(type.typeAt(i) instanceof ScalarType);
        }
    }

    TextBuffer text() {
        return text;
    }

    void appendHeader() {
        for (int column = 0; column < type.size(); column++) {
            String name = type.field(column).name();
            int start = text.size();
            text.append(name);
            if (needsQuotes(start)
                    || holdsOtherSeparator(start)
                    || name.startsWith("\uFEFF")
                    || !name.equals(name.strip())) {
                quote(start);
            }
            endField(column);
        }
    }

    void appendRows(Batch batch, int from, int to) {
        Vector[] columns = batch.columns().toArray(new Vector[0]);
        for (int row = from; row < to; row++) {
            appendRow(columns, row);
        }
    }

    private void appendRow(Vector[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            if (!columns[column].isNull(row)) {
                int start = text.size();
                formatters[column].append(columns[column], row, text);
                if (mayNeedQuotes[column]
                        && (needsQuotes(start) || (columns.length == 1 && holdsOtherSeparator(start)))) {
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
        return start == end
                || bytes[start] == ' '
                || bytes[end - 1] == ' '
                || ByteSearch.holdsSyntax(bytes, start, end);
    }

    /** Readers find the separator from the header, or from the rows if there is one column. */
    private boolean holdsOtherSeparator(int start) {
        boolean found = false;
        for (int i = start; i < text.size(); i++) {
            found |= Separators.isCandidate(text.bytes()[i]);
        }
        return found;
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
}
