package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Walks over JSON in valid UTF-8, and throws {@link JsonFault} where it is malformed. A scalar is a span of the text
 * unless it holds escapes, so that no value is decoded to characters and back, as a general parser does.
 */
public final class JsonTokens {
    /** What {@link #peek()} gives at the end of the text. */
    public static final int END = -1;

    public static final int MAX_DEPTH = 100;
    static final int NULL_LENGTH = "null".length();

    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final List<byte[]> WORDS = Stream.of("true", "false", "NaN", "Infinity", "-Infinity")
            .map(word -> word.getBytes(UTF_8))
            .toList();
    static final long NULL = ByteSearch.wordAt("null".getBytes(UTF_8), 0);

    private final TextBuffer unescaped = new TextBuffer();
    private final NumberText number = new NumberText();
    private byte[] text = {};
    private int position;
    private int limit;
    private boolean endsWithLine;
    private boolean escaped;
    private int start;
    private int end;

    public void reset(byte[] json, int from, int to) {
        text = json;
        position = from;
        limit = to;
        endsWithLine = false;
    }

    /** Likewise, but the text also ends at a line feed or carriage return. */
    public void resetToLine(byte[] json, int from, int to) {
        reset(json, from, to);
        endsWithLine = true;
    }

    byte[] source() {
        return text;
    }

    int limit() {
        return limit;
    }

    void moveTo(int next) {
        position = next;
    }

    public int position() {
        return position;
    }

    /** Passes white space, and gives the byte after it. */
    public int peek() {
        return position < limit && text[position] > ' ' ? text[position] : peekAfterSpace();
    }

    private int peekAfterSpace() {
        for (; position < limit; position++) {
            int next = text[position] & 0xFF;
            if (next == '\n' || next == '\r') {
                if (endsWithLine) {
                    return END;
                }
            } else if (next != ' ' && next != '\t') {
                return next;
            }
        }
        return END;
    }

    public boolean skip(char mark) {
        boolean found = peek() == mark;
        position += found ? 1 : 0;
        return found;
    }

    public void expect(char mark) {
        if (!skip(mark)) {
            throw unexpected("'" + mark + "'");
        }
    }

    public void expectEnd() {
        if (peek() != END) {
            throw unexpected("nothing more");
        }
    }

    /** Reads a string as the current text if one without escapes comes at once. */
    boolean plainString() {
        if (position >= limit || text[position] != '"') {
            return false;
        }
        int stop = ByteSearch.findJsonSyntax(text, position + 1, limit);
        if (stop == limit || text[stop] != '"') {
            return false;
        }
        setText(position + 1, stop);
        position = stop + 1;
        return true;
    }

    /** Makes the current text a span of the JSON, by writing a string that was just read over its longer spelling. */
    void settle() {
        if (escaped) {
            int length = end;
            System.arraycopy(unescaped.bytes(), 0, text, position - length, length);
            setText(position - length, position);
        }
    }

    public boolean skipNull() {
        boolean found =
                peek() == 'n' && limit - position >= NULL_LENGTH && (int) ByteSearch.wordAt(text, position) == NULL;
        position += found ? NULL_LENGTH : 0;
        return found;
    }

    /** Passes the start of an object or array, and says whether it has a member. */
    public boolean enter(char opening, char closing) {
        expect(opening);
        return !skip(closing);
    }

    /** After a member, says whether another follows, or else passes the end. */
    public boolean hasNext(char closing) {
        int next = peek();
        if (next != ',' && next != closing) {
            throw unexpected("',' or '" + closing + "'");
        }
        position++;
        return next == ',';
    }

    /** Reads a member's name as the current text, and passes the colon. */
    public void name() {
        peek();
        if (!plainString()) {
            expect('"');
            string();
        }
        expect(':');
    }

    /** Reads a string, number or flag as the current text. */
    public void scalar() {
        if (peek() != '"') {
            literal();
        } else if (!plainString()) {
            position++;
            string();
        }
    }

    /** Passes a value of any kind, whose JSON becomes the current text. */
    public void skipValue() {
        peek();
        int first = position;
        skipValue(0);
        setText(first, position);
    }

    /** The current text is these bytes from {@link #start()} to {@link #end()}. */
    public byte[] data() {
        return escaped ? unescaped.bytes() : text;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String text() {
        return new String(data(), start, end - start, UTF_8);
    }

    public void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new JsonFault(position, "values are nested more than " + MAX_DEPTH + " deep. Flatten them.");
        }
    }

    private void skipValue(int depth) {
        checkDepth(depth);
        if (peek() == '{') {
            for (boolean more = enter('{', '}'); more; more = hasNext('}')) {
                name();
                skipValue(depth + 1);
            }
        } else if (peek() == '[') {
            for (boolean more = enter('[', ']'); more; more = hasNext(']')) {
                skipValue(depth + 1);
            }
        } else if (!skipNull()) {
            scalar();
        }
    }

    private void setText(int from, int to) {
        escaped = false;
        start = from;
        end = to;
    }

    /** Python and Spark write NaN and Infinity bare, so those pass too. */
    private void literal() {
        int after = position;
        while (after < limit && text[after] > ' ' && text[after] != ',' && (text[after] | 0x20) != '}') {
            after++;
        }
        boolean valid = number.scan(text, position, after) && !number.isPadded();
        for (int i = 0; !valid && i < WORDS.size(); i++) {
            valid = Arrays.equals(text, position, after, WORDS.get(i), 0, WORDS.get(i).length);
        }
        if (!valid) {
            throw unexpected("a value");
        }
        setText(position, after);
        position = after;
    }

    private void string() {
        unescaped.truncate(0);
        while (true) {
            int stop = ByteSearch.findJsonSyntax(text, position, limit);
            unescaped.append(text, position, stop - position);
            position = stop;
            if (stop == limit || text[stop] < ' ') {
                throw unexpected("a closing quote");
            }
            if (text[position++] == '"') {
                setText(0, unescaped.size());
                escaped = true;
                return;
            }
            int simple = position < limit ? ESCAPES.indexOf(text[position]) : -1;
            if (simple >= 0) {
                unescaped.append(ESCAPED.charAt(simple));
                position++;
            } else {
                unescaped.appendCodePoint(codePoint());
            }
        }
    }

    private int codePoint() {
        char first = codeUnit();
        if (!Character.isSurrogate(first)) {
            return first;
        }
        boolean paired = position < limit && text[position] == '\\';
        position += paired ? 1 : 0;
        char second = paired ? codeUnit() : first;
        if (!Character.isSurrogatePair(first, second)) {
            throw new JsonFault(position, "an escape is half of a character. Correct the JSON.");
        }
        return Character.toCodePoint(first, second);
    }

    private char codeUnit() {
        int unit = 0;
        boolean valid = limit - position >= 5 && text[position] == 'u';
        for (int i = 1; valid && i <= 4; i++) {
            valid = HexFormat.isHexDigit(text[position + i]);
            unit = valid ? unit << 4 | HexFormat.fromHexDigit(text[position + i]) : 0;
        }
        if (!valid) {
            throw unexpected("an escape");
        }
        position += 5;
        return (char) unit;
    }

    private JsonFault unexpected(String wanted) {
        int shown = Math.min(limit, position + 20);
        shown = endsWithLine ? ByteSearch.find(text, position, shown, (byte) '\n', (byte) '\r') : shown;
        String found = position >= shown ? "it ends" : "it goes on " + TextForm.quote(text, position, shown);
        return new JsonFault(
                position,
                "the JSON needs " + wanted + " where " + found + ". Correct it, or check that the file is whole.");
    }
}
