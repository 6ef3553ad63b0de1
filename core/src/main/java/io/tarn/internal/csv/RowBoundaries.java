package io.tarn.internal.csv;

import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.textform.ByteSearch;

/** Finds where rows end by following quotes, without splitting fields. */
final class RowBoundaries implements Chunks.RowEnds {
    private static final int FIRST_WINDOW_BYTES = 64 * 1024;

    private final Dialect dialect;
    private final LineEnd lineEnd;
    private final byte[] separator;

    RowBoundaries(Dialect dialect) {
        this.dialect = dialect;
        this.lineEnd = dialect.lineEnd();
        this.separator = dialect.separatorBytes();
    }

    @Override
    public int afterLastRow(byte[] text, int length) {
        int boundary = 0;
        for (int position = 0; position < length; ) {
            int opening = openingQuote(text, position, length);
            boundary = Math.max(boundary, lineEnd.afterLast(text, position, opening, length));
            position = dialect.closingQuote(text, opening + 1, length) + 1;
        }
        return boundary;
    }

    /**
     * The start of the first row at or after a position, found without reading the file before it if possible.
     *
     * <p>A line starts either a row or the rest of a quoted value, and the wrong reading soon meets a misplaced quote,
     * or a value longer than any may be. A malformed file can mislead this, but then the range before ends within
     * quotes or meets the fault itself, and fails.
     */
    long findNearby(TextFile file, long position) {
        long line = file.lineStart(position);
        for (int window = FIRST_WINDOW_BYTES; window <= Chunks.MAX_ROW_BYTES && line < file.sizeBytes(); window *= 16) {
            byte[] text = file.read(line, window);
            boolean last = line + text.length == file.sizeBytes();
            int closing = dialect.closingQuote(text, 0, text.length);
            boolean withinQuotes = closing == text.length
                    ? !last && text.length < Chunks.MAX_ROW_BYTES
                    : closesField(text, closing) && quotesPairUp(text, closing + 1, last);
            if (!withinQuotes) {
                return line;
            }
            if (closing < text.length && !quotesPairUp(text, 0, last)) {
                int after = afterRow(text, closing + 1, text.length);
                if (after < text.length) {
                    return line + after;
                }
            }
        }
        return line == file.sizeBytes() ? line : findFromStart(file, position);
    }

    /** The same, by following every quote before it. */
    long findFromStart(TextFile file, long position) {
        try (Chunks chunks = new Chunks(file, 0, file.sizeBytes(), Chunks.USUAL_BYTES, this)) {
            while (chunks.next()) {
                if (chunks.position() + chunks.length() >= position) {
                    int row = afterRow(chunks.text(), 0, chunks.length());
                    while (chunks.position() + row < position) {
                        row = afterRow(chunks.text(), row, chunks.length());
                    }
                    return chunks.position() + row;
                }
            }
        }
        return file.sizeBytes();
    }

    /** The position after the row that goes on, outside quotes, at {@code from}. */
    private int afterRow(byte[] text, int from, int end) {
        int position = from;
        int line = -1;
        while (position < end) {
            line = line >= position ? line : lineEnd.find(text, position, end);
            int opening = openingQuote(text, position, line);
            if (opening == line) {
                return line + lineEnd.lengthAt(text, line, end);
            }
            position = dialect.closingQuote(text, opening + 1, end) + 1;
        }
        return end;
    }

    private boolean quotesPairUp(byte[] text, int from, boolean last) {
        for (int opening = openingQuote(text, from, text.length); opening < text.length; ) {
            int closing = dialect.closingQuote(text, opening + 1, text.length);
            if (closing == text.length ? last : !closesField(text, closing)) {
                return false;
            }
            opening = openingQuote(text, closing + 1, text.length);
        }
        return true;
    }

    private boolean closesField(byte[] text, int quote) {
        return quote + 1 == text.length
                || text[quote + 1] == separator[0]
                || lineEnd.lengthAt(text, quote + 1, text.length) > 0;
    }

    /** A quote within an unquoted field, as in {@code 5" disk}, is an ordinary character. */
    private int openingQuote(byte[] text, int from, int end) {
        int position = from - 1;
        do {
            position = ByteSearch.find(text, position + 1, end, dialect.quote(), dialect.quote());
        } while (position < end && !startsField(text, position));
        return position;
    }

    private boolean startsField(byte[] text, int position) {
        int start = position;
        while (dialect.spaced() && start > 0 && text[start - 1] == ' ') {
            start--;
        }
        return start == 0
                || (start >= separator.length
                        && ByteSearch.startsWith(text, start - separator.length, start, separator))
                || lineEnd.precedes(text, start);
    }
}
