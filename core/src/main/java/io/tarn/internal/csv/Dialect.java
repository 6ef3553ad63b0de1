package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.text.LineEnd;
import io.tarn.internal.textform.ByteSearch;

/**
 * How a file separates and quotes its fields.
 *
 * @param separator one character
 * @param escape stands before a quote in a value, and before itself; anywhere else it is text. It is the quote where
 *     there is no other. A doubled quote within quotes is always read as one.
 * @param spaced whether spaces at the start of a field are layout, as in {@code a, b, c}, rather than text
 */
public record Dialect(String separator, byte quote, byte escape, LineEnd lineEnd, boolean spaced) {
    /** RFC 4180, with any separator. */
    public static Dialect separatedBy(String separator) {
        return new Dialect(separator, (byte) '"', (byte) '"', LineEnd.USUAL, false);
    }

    Dialect withSpaces(boolean layout) {
        return new Dialect(separator, quote, escape, lineEnd, layout && !separator.equals(" "));
    }

    byte[] separatorBytes() {
        return separator.getBytes(UTF_8);
    }

    /** The quote that closes a field whose text goes on at {@code from}, or {@code end}. */
    int closingQuote(byte[] text, int from, int end) {
        int position = ByteSearch.find(text, from, end, quote, escape);
        while (position < end) {
            boolean pair = escapesNext(text, position, end);
            if (!pair && text[position] == quote) {
                break;
            }
            position = ByteSearch.find(text, position + (pair ? 2 : 1), end, quote, escape);
        }
        return position;
    }

    /** Whether a quote or escape character is the first of a pair that stands for the second. */
    boolean escapesNext(byte[] text, int position, int end) {
        return position + 1 < end && (text[position + 1] == quote || text[position + 1] == text[position]);
    }

    String describeSeparator() {
        return separator.equals("\t") ? "tabs" : "'" + separator + "'";
    }
}
