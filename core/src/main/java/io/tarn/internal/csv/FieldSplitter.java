package io.tarn.internal.csv;

import static java.util.Objects.requireNonNull;

import io.tarn.data.BytesVector;
import io.tarn.internal.textform.ByteSearch;
import io.tarn.internal.textform.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Splits some whole rows into fields. It removes escapes in place, so every field is a span of the text. The rules of
 * CSV's syntax are here.
 */
final class FieldSplitter {
    static final String NEVER_CLOSED =
            "the quote that opens this field is never closed. Close it, or check that the file is whole.";

    private final byte[] text;
    private final int end;
    private final Dialect dialect;
    private final byte[] separator;
    private final byte separatorStart;
    private final byte quote;
    private final byte bareEscape;
    private final byte lineStart;
    private final byte otherLineStart;
    private final boolean isSimple;
    private final Utf8 utf8 = new Utf8();
    private int firstInvalid;
    private int position;
    private long span;
    private boolean quoted;
    private boolean rowEnded;
    private @Nullable String problem;

    FieldSplitter(byte[] text, int end, Dialect dialect) {
        this.text = text;
        this.end = end;
        this.dialect = dialect;
        this.separator = dialect.separatorBytes();
        this.separatorStart = separator[0];
        this.quote = dialect.quote();
        this.bareEscape = dialect.escape() == quote ? separatorStart : dialect.escape();
        this.lineStart = dialect.lineEnd().start();
        this.otherLineStart = dialect.lineEnd().otherStart();
        this.isSimple = separator.length == 1 && !dialect.spaced();
        findInvalid();
    }

    boolean hasMore() {
        return position < end;
    }

    int position() {
        return position;
    }

    void skipBlankLines() {
        while (position < end) {
            int next = afterSpaces(position);
            int length = dialect.lineEnd().lengthAt(text, next, end);
            if (length == 0 && next < end) {
                return;
            }
            position = next + length;
        }
    }

    /**
     * Moves over the fields that need no more than finding the separator after them, as most do.
     *
     * @return the index in {@code spans} after the last, which is at most {@code to}
     */
    int nextPlain(long[] spans, int from, int to) {
        int count = from;
        int start = position;
        while (isSimple && count < to && start < end && text[start] != quote && text[start] != ' ') {
            int stop = ByteSearch.find(text, start, end, separatorStart, lineStart, otherLineStart, bareEscape);
            if (stop >= firstInvalid || text[stop] != separatorStart) {
                break;
            }
            spans[count++] = BytesVector.span(start, stop - start);
            start = stop + 1;
        }
        position = start;
        return count;
    }

    /** The latest field, as a {@link BytesVector#span}. */
    long span() {
        return span;
    }

    boolean wasQuoted() {
        return quoted;
    }

    /** Whether the latest field was the last of its row. */
    boolean rowEnded() {
        return rowEnded;
    }

    String problem() {
        return requireNonNull(problem);
    }

    /** Moves over the next field. Returns false if it is malformed, and {@link #problem()} then says how. */
    boolean next() {
        problem = null;
        int start = dialect.spaced() ? afterSpaces(position) : position;
        quoted = start < end && text[start] == quote;
        int after = quoted ? quotedField(start + 1) : bareField(start);
        rowEnded = !isSeparator(after);
        position = after + (rowEnded ? dialect.lineEnd().lengthAt(text, after, end) : separator.length);
        if (after > firstInvalid) {
            problem = problem == null ? Utf8.INVALID : problem;
            findInvalid();
        }
        return problem == null;
    }

    /** Returns the position after the field. */
    private int quotedField(int start) {
        int closing = dialect.closingQuote(text, start, end);
        if (closing == end) {
            problem = NEVER_CLOSED;
            return end;
        }
        unescape(start, closing, quote);
        int after = dialect.spaced() ? afterSpaces(closing + 1) : closing + 1;
        if (!endsField(after)) {
            problem = "text follows the closing quote. Close the field before it, and write a quote within it as "
                    + (char) dialect.escape() + (char) quote + ".";
            return fieldEnd(after);
        }
        return after;
    }

    private int bareField(int start) {
        int after = fieldEnd(start);
        int first = afterSpaces(start);
        if (first < after && text[first] == quote) {
            problem = "there is a space before the opening quote. Remove the spaces after separators.";
        }
        if (dialect.escape() == quote) {
            span = BytesVector.span(start, after - start);
        } else {
            unescape(start, after, dialect.escape());
        }
        return after;
    }

    /** Sets the span. A pair starts with the escape character or with {@code alsoEscaping}. */
    private void unescape(int start, int stop, byte alsoEscaping) {
        int written = ByteSearch.find(text, start, stop, dialect.escape(), alsoEscaping);
        for (int read = written; read < stop; ) {
            read += dialect.escapesNext(text, read, stop) ? 1 : 0;
            int next = ByteSearch.find(text, read + 1, stop, dialect.escape(), alsoEscaping);
            System.arraycopy(text, read, text, written, next - read);
            written += next - read;
            read = next;
        }
        span = BytesVector.span(start, written - start);
    }

    private int fieldEnd(int from) {
        int stop = from - 1;
        do {
            stop = ByteSearch.find(text, stop + 1, end, separatorStart, lineStart, otherLineStart, otherLineStart);
        } while (!endsField(stop));
        return stop;
    }

    private boolean endsField(int at) {
        return at == end || isSeparator(at) || dialect.lineEnd().lengthAt(text, at, end) > 0;
    }

    private boolean isSeparator(int at) {
        return at < end
                && text[at] == separatorStart
                && (separator.length == 1 || ByteSearch.startsWith(text, at, end, separator));
    }

    private int afterSpaces(int from) {
        int first = from;
        while (first < end && text[first] == ' ' && separatorStart != ' ') {
            first++;
        }
        return first;
    }

    private void findInvalid() {
        int invalid = utf8.findInvalid(text, position, end);
        firstInvalid = invalid < 0 ? end : invalid;
    }
}
