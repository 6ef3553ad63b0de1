package io.tarn.internal.csv;

import static java.util.Objects.requireNonNull;

import io.tarn.data.BytesVector;
import io.tarn.internal.cast.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Splits some whole rows into fields. It removes the doubling of quotes in place, so every field is a span of the text.
 * The rules of CSV's syntax are here.
 */
final class FieldSplitter {
    private final byte[] text;
    private final int end;
    private final byte separator;
    private final boolean spaced;
    private final int firstInvalid;
    private int position;
    private long span;
    private boolean rowEnded;
    private @Nullable String problem;

    FieldSplitter(byte[] text, int end, Dialect dialect) {
        this.text = text;
        this.end = end;
        this.separator = dialect.separator();
        this.spaced = dialect.spaced();
        int invalid = new Utf8().findInvalid(text, 0, end);
        this.firstInvalid = invalid < 0 ? Integer.MAX_VALUE : invalid;
    }

    /** Whether the field at a span was in quotes. */
    static boolean wasQuoted(byte[] text, long span) {
        int start = BytesVector.startOf(span);
        return start > 0 && text[start - 1] == '"';
    }

    boolean hasMore() {
        return position < end;
    }

    int position() {
        return position;
    }

    void skipBlankLines() {
        int next = afterSpaces(position);
        while (next < end && ByteSearch.isLineEnd(text[next])) {
            position = next + 1;
            next = afterSpaces(position);
        }
        position = next == end ? end : position;
    }

    /** Moves over the next field. Returns false if it is malformed, and {@link #problem()} then says how. */
    boolean next() {
        int start = spaced ? afterSpaces(position) : position;
        int after;
        if (start < end && text[start] == '"') {
            after = quotedField(start + 1);
        } else {
            after = ByteSearch.fieldEnd(text, start, end, separator);
            span = BytesVector.span(start, after - start);
            if (text[start] == ' ' && afterSpaces(start) < after && text[afterSpaces(start)] == '"') {
                return refuse("there is a space before the opening quote. Remove the spaces after separators.");
            }
        }
        if (after > firstInvalid) {
            return refuse("the text is not valid UTF-8. Save the file as UTF-8, or convert it with iconv.");
        }
        if (after > end) {
            return refuse(
                    "the quote that opens this field is never closed. Close it, or check that the file is whole.");
        }
        rowEnded = after == end || text[after] != separator;
        position = after + 1;
        return !rowEnded || endRow(after);
    }

    /** The latest field, as a {@link BytesVector#span}. */
    long span() {
        return span;
    }

    /** Whether the latest field was the last of its row. */
    boolean rowEnded() {
        return rowEnded;
    }

    String problem() {
        return requireNonNull(problem);
    }

    private boolean endRow(int at) {
        if (at == end) {
            position = end;
        } else if (!ByteSearch.isLineEnd(text[at])) {
            return refuse(
                    "text follows the closing quote. Close the field before it, and write a quote within it as \"\".");
        } else if (text[at] == '\r' && position < end && text[position] == '\n') {
            position++;
        }
        return true;
    }

    /** Returns the position after the closing quote. */
    private int quotedField(int start) {
        int quote = ByteSearch.quote(text, start, end);
        int written = quote;
        while (quote + 1 < end && text[quote + 1] == '"') {
            int next = ByteSearch.quote(text, quote + 2, end);
            System.arraycopy(text, quote + 1, text, written, next - quote - 1);
            written += next - quote - 1;
            quote = next;
        }
        span = BytesVector.span(start, written - start);
        return quote + 1;
    }

    private int afterSpaces(int from) {
        int first = from;
        while (first < end && text[first] == ' ') {
            first++;
        }
        return first;
    }

    private boolean refuse(String reason) {
        problem = reason;
        return false;
    }
}
