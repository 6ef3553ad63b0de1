package io.tarn.internal.mosaic;

import io.tarn.error.ErrorCode;
import io.tarn.internal.codec.Codec;
import io.tarn.internal.codec.CodecException;
import io.tarn.internal.concurrent.Allowance;
import java.nio.ByteBuffer;

/** Compresses and expands blocks: the schema, a whole bucket, or one page. */
final class Blocks {
    /** The format's limit on a block without compression. */
    static final int MAX_BYTES = 512 << 20;

    /** What the blocks of one row group may take together. */
    private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 3;

    private Blocks() {}

    static byte[] allocate(long length) {
        checkHeld(length);
        if (length > 2L * MAX_BYTES) {
            throw ReadFailure.corrupt("a block cannot have " + length + " bytes");
        }
        Allowance.spend(length);
        return new byte[(int) length];
    }

    static void checkHeld(long bytes) {
        if (bytes > MAX_HELD_BYTES) {
            throw new ReadFailure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a row group needs " + (bytes >> 20) + " MB or more, and the limit is a third of the heap."
                            + " Read fewer columns, give Java more memory, or write the file with smaller row groups");
        }
    }

    static Input expand(Codec codec, Input block, long length) {
        if (length < 0 || length > MAX_BYTES || (codec == Codec.NONE && length != block.remaining())) {
            throw ReadFailure.corrupt("a block cannot have " + length + " bytes");
        }
        if (codec == Codec.NONE) {
            return block;
        }
        try {
            byte[] source = block.bytes().array();
            codec.checkClaim(source, block.position(), block.remaining(), (int) length);
            byte[] plain = allocate(length);
            codec.decompress(source, block.position(), block.remaining(), plain, 0, plain.length);
            return new Input(plain, 0, plain.length);
        } catch (CodecException e) {
            throw ReadFailure.corrupt("its " + e.getMessage());
        }
    }

    static void compress(MosaicOptions options, Output plain, Output target) {
        ByteBuffer room = target.reserve(options.codec().maxCompressedLength(plain.size()));
        int length = options.codec()
                .compress(plain.array(), 0, plain.size(), target.array(), target.size(), options.zstdLevel());
        room.position(room.position() + length);
    }
}
