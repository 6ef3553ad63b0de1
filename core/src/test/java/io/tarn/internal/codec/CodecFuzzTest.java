package io.tarn.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.testing.fuzz.FuzzTarget;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** An input is the number of a codec, the length that a container claims, and the data. */
final class CodecFuzzTest extends FuzzTarget {
    private static final List<Codec> CODECS = List.of(Codec.values());
    private static final int HEADER_BYTES = 5;

    @Override
    protected List<byte[]> seeds(Path scratch) {
        byte[] plain = "one two three two one ".repeat(20).getBytes(UTF_8);
        return CODECS.stream()
                .filter(codec -> codec != Codec.BROTLI)
                .map(codec -> {
                    byte[] seed = ByteBuffer.allocate(HEADER_BYTES + codec.maxCompressedLength(plain.length))
                            .put((byte) CODECS.indexOf(codec))
                            .putInt(plain.length)
                            .array();
                    return Arrays.copyOf(
                            seed, HEADER_BYTES + codec.compress(plain, 0, plain.length, seed, HEADER_BYTES, 1));
                })
                .toList();
    }

    @Override
    protected void parse(byte[] input) {
        if (input.length < HEADER_BYTES) {
            return;
        }
        Codec codec = CODECS.get(Math.floorMod(input[0], CODECS.size()));
        int claimed = ByteBuffer.wrap(input).getInt(1) & Integer.MAX_VALUE;
        try {
            codec.checkClaim(input, HEADER_BYTES, input.length - HEADER_BYTES, claimed);
            codec.decompress(input, HEADER_BYTES, input.length - HEADER_BYTES, new byte[claimed], 0, claimed);
        } catch (CodecException e) {
            throw TarnException.corruptFile("a block", e.getMessage(), e);
        }
    }
}
