package io.tarn.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.textform.ByteSearch;
import io.tarn.internal.textform.TextBuffer;

/** What ends a row. The usual one is written as a line feed, and read as LF, CR or CRLF. */
public final class LineEnd {
    public static final LineEnd USUAL = of("\n");

    private final byte[] written;
    private final boolean usual;

    private LineEnd(String text) {
        written = text.getBytes(UTF_8);
        usual = text.equals("\n") || text.equals("\r\n") || text.equals("\r");
    }

    public static LineEnd of(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException();
        }
        return new LineEnd(text);
    }

    /** Only the usual ones can be recognised from the middle of a file. */
    public boolean isUsual() {
        return usual;
    }

    /** A line end starts with this byte or {@link #otherStart()}. */
    public byte start() {
        return usual ? (byte) '\n' : written[0];
    }

    public byte otherStart() {
        return usual ? (byte) '\r' : written[0];
    }

    public void appendTo(TextBuffer text) {
        text.append(written, 0, written.length);
    }

    /** The length of the line end at a position, or 0 if none is there. */
    public int lengthAt(byte[] text, int position, int end) {
        if (!usual || position >= end) {
            return ByteSearch.startsWith(text, position, end, written) ? written.length : 0;
        }
        if (text[position] == '\r') {
            return position + 1 < end && text[position + 1] == '\n' ? 2 : 1;
        }
        return text[position] == '\n' ? 1 : 0;
    }

    /** The position of the next line end, or {@code end}. */
    public int find(byte[] text, int from, int end) {
        int position = ByteSearch.find(text, from, end, start(), otherStart());
        while (!usual && position < end && lengthAt(text, position, end) == 0) {
            position = ByteSearch.find(text, position + 1, end, start(), otherStart());
        }
        return position;
    }

    /** The position after the last line end in a stretch of text, or 0. More text follows {@code length}. */
    public int afterLast(byte[] text, int from, int to, int length) {
        int after = 0;
        if (usual) {
            // A carriage return at the very end may be half of a line end.
            for (int i = to - 1; i >= from && after == 0; i--) {
                after = text[i] == '\n' || (text[i] == '\r' && i + 1 < length) ? i + 1 : 0;
            }
        } else {
            for (int i = find(text, from, to); i < to; i = find(text, after, to)) {
                after = i + written.length;
            }
        }
        return after;
    }

    /** Whether text ends with a line end at a position. */
    public boolean precedes(byte[] text, int position) {
        return usual
                ? text[position - 1] == '\n' || text[position - 1] == '\r'
                : position >= written.length && lengthAt(text, position - written.length, position) > 0;
    }
}
