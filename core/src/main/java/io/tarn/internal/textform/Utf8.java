package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.types.ScalarType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Checks and measures UTF-8 without making strings. Not thread-safe. */
public final class Utf8 {
    /** What to say of a file's invalid text. */
    public static final String INVALID =
            "the text is not valid UTF-8. Save the file as UTF-8, or load it with --encoding.";

    /** The JDK's decoder passes ASCII with vector instructions, which repays its setting up from about here. */
    private static final int MIN_DECODED_BYTES = 4096;

    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer discarded = CharBuffer.allocate(2048);

    /** The position of the first byte that is not part of valid UTF-8, or -1. */
    public int findInvalid(byte[] data, int start, int end) {
        if (end - start < MIN_DECODED_BYTES && isAscii(data, start, end)) {
            return -1;
        }
        ByteBuffer input = ByteBuffer.wrap(data, start, end - start);
        decoder.reset();
        CoderResult result;
        do {
            result = decoder.decode(input, discarded.clear(), true);
        } while (result.isOverflow());
        return result.isError() ? input.position() : -1;
    }

    public static boolean isAscii(byte[] data, int start, int end) {
        ByteBuffer words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        long bits = 0;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            bits |= words.getLong(position);
        }
        for (; position < end; position++) {
            bits |= data[position];
        }
        return (bits & 0x8080808080808080L) == 0;
    }

    /** Whether a value is within the length of a text type, which counts code points, or of a binary one. */
    public static boolean fits(ScalarType type, byte[] data, int start, int end) {
        int length = end - start;
        if (length > type.precision() && type.kind().isText()) {
            for (int i = start; i < end; i++) {
                length -= (data[i] & 0xC0) == 0x80 ? 1 : 0;
            }
        }
        return length <= type.precision();
    }
}
