package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.Units;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as people read them: in results, and in the messages that refuse them. */
public final class TextForm {
    private static final int MAX_QUOTED_BYTES = 60;
    private static final int MAX_CHARACTER_BYTES = 4;

    private TextForm() {}

    /** The text of one value, or {@code NULL}. Nested values are JSON. Use a {@link TextFormatter} for many. */
    public static String format(DataType type, Vector values, int row) {
        if (values.isNull(row)) {
            return "NULL";
        }
        TextBuffer text = new TextBuffer();
        new TextFormatter(type).append(values, row, text);
        return text.toString();
    }

    /** Some columns of a row for a message, on one line: {@code id=3, day=2024-01-02}. */
    public static String describe(Batch rows, int[] columns, int row) {
        return IntStream.of(columns)
                .mapToObj(i ->
                        rows.type().field(i).name() + "=" + format(rows.type().typeAt(i), rows.column(i), row))
                .collect(Collectors.joining(", "))
                .replaceAll("\\p{Cc}", " ");
    }

    /** The text of a value that is not null, with an ellipsis for what is past a length. The rest is never spelled. */
    public static String shortened(DataType type, Vector values, int row, int maxCharacters) {
        TextBuffer buffer = new TextBuffer(MAX_CHARACTER_BYTES * (maxCharacters + 1));
        try {
            new TextFormatter(type).append(values, row, buffer);
        } catch (TarnException e) {
            if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
        }
        String text = buffer.toString();
        return text.codePointCount(0, text.length()) <= maxCharacters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxCharacters)) + "…";
    }

    /** The value that text spells in a type. A refusal starts with {@code place}. */
    public static @Nullable Object parse(String place, DataType type, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        // As in a cast, text stands for its own bytes.
        TextParser parser = type.kind().isBinary() ? new ScalarParsers.Text((ScalarType) type) : TextParser.of(type);
        VectorBuilder value = VectorBuilder.of(type);
        if (!parser.add(bytes, 0, bytes.length, value)) {
            throw refusal(place, type, bytes, 0, bytes.length);
        }
        return Values.get(type, value.build(), 0);
    }

    /** Whether text is an ASCII word, given in lower case, in any letter case. */
    public static boolean isWord(String word, byte[] text, int start, int end) {
        boolean same = end - start == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            same = Character.toLowerCase((char) text[start + i]) == word.charAt(i);
        }
        return same;
    }

    /** The start of some text, in quotes and on one line. */
    public static String quote(byte[] text, int start, int end) {
        int cut = Math.min(end, start + MAX_QUOTED_BYTES);
        while (cut > start && cut < end && (text[cut] & 0xC0) == 0x80) {
            cut--;
        }
        String shown = new String(text, start, cut - start, UTF_8)
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replaceAll("\\p{Cc}", "?");
        return "'" + shown + (cut < end ? "...'" : "'");
    }

    /** The error for text that a {@link TextParser} refused. */
    public static TarnException refusal(String place, DataType type, byte[] text, int start, int end) {
        return TarnException.invalidData(place + ": " + misfit(type, text, start, end));
    }

    static String misfit(DataType type, byte[] text, int start, int end) {
        return quote(text, start, end) + " does not fit "
                + type.withNullable(true) + ", which takes " + contentOf(type)
                + ". Correct the value, or use a column type that holds it.";
    }

    private static String contentOf(DataType type) {
        if (!(type instanceof ScalarType scalar)) {
            return "a JSON " + (type.kind() == TypeKind.ARRAY ? "array" : "object") + " of that shape";
        }
        return switch (type.kind()) {
            case BOOLEAN -> "true or false";
            case FLOAT -> "numbers of about 7 digits";
            case DOUBLE -> "numbers of about 16 digits";
            case DECIMAL ->
                "numbers of up to " + (scalar.precision() - scalar.scale()) + " digits before the point and "
                        + scalar.scale() + " after it";
            case CHAR, VARCHAR -> "up to " + scalar.precision() + " characters";
            case BINARY, VARBINARY -> "up to " + scalar.precision() + " bytes";
            case DATE -> "dates like 2024-12-31";
            case TIME -> "times like 23:59:59.999";
            case TIMESTAMP, TIMESTAMP_LTZ ->
                "times like 2024-12-31 23:59:59" + (scalar.precision() > 0 ? "." : "") + "9".repeat(scalar.precision())
                        + (type.kind() == TypeKind.TIMESTAMP ? " without a zone" : "+01:00");
            default -> "whole numbers from " + Units.min(scalar) + " to " + Units.max(scalar);
        };
    }
}
