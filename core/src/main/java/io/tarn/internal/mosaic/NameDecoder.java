package io.tarn.internal.mosaic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads column names, each of which shares a prefix with the one before and may have pairs of bytes merged. */
final class NameDecoder {
    static final int FRONT_CODING = 0;

    /** Of all names together. A few bytes can stand for a name of any length. */
    static final int MAX_BYTES = 16 << 20;

    private static final int PAIR_CODING = 1;
    private static final int FIRST_PAIR = 0x80;

    /** Two tokens for each merged pair. */
    private final byte[] pairs;

    private final long[] tokenLengths = new long[256];
    private byte[] previous = {};
    private long totalBytes;

    NameDecoder(Input in) {
        int coding = in.readByte();
        if (coding > PAIR_CODING) {
            throw ReadFailure.corrupt("its names have the unknown coding " + coding);
        }
        Arrays.fill(tokenLengths, 0, coding == PAIR_CODING ? FIRST_PAIR : tokenLengths.length, 1);
        pairs = new byte[coding == PAIR_CODING ? 2 * in.readUpTo(FIRST_PAIR, "the number of merged pairs") : 0];
        for (int i = 0; i < pairs.length; i += 2) {
            pairs[i] = (byte) in.readByte();
            pairs[i + 1] = (byte) in.readByte();
            tokenLengths[FIRST_PAIR + i / 2] = Math.min(Integer.MAX_VALUE, lengthOf(pairs[i]) + lengthOf(pairs[i + 1]));
        }
    }

    String next(Input in) {
        int shared = in.readUpTo(previous.length, "a name's shared prefix");
        int added = in.readCount();
        previous = Arrays.copyOf(previous, shared + added);
        in.bytes().get(in.skip(added), previous, shared, added);
        long length = 0;
        for (byte token : previous) {
            length += lengthOf(token);
        }
        totalBytes += length;
        if (totalBytes > MAX_BYTES) {
            throw new ReadFailure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "its column names take more than " + (MAX_BYTES >> 20) + " MB. Write it again with shorter ones");
        }
        ByteBuffer name = ByteBuffer.allocate((int) length);
        for (byte token : previous) {
            expand(token, name);
        }
        return new String(name.array(), UTF_8);
    }

    /** A pair may use only earlier pairs, so none can hold itself. */
    private long lengthOf(byte token) {
        if (tokenLengths[token & 0xFF] == 0) {
            throw ReadFailure.corrupt("a column's name is damaged");
        }
        return tokenLengths[token & 0xFF];
    }

    private void expand(byte token, ByteBuffer name) {
        if (lengthOf(token) == 1) {
            name.put(token);
        } else {
            int pair = 2 * ((token & 0xFF) - FIRST_PAIR);
            expand(pairs[pair], name);
            expand(pairs[pair + 1], name);
        }
    }
}
