package io.tarn.internal.codec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A way to compress a block of bytes. Thread-safe. A codec's library is loaded when it is first used. */
public enum Codec {
    NONE,
    SNAPPY,
    GZIP,
    ZSTD,
    LZ4_RAW,
    /** LZ4 blocks in Hadoop's frames. Reading also takes a bare block, which some Parquet writers store instead. */
    LZ4_HADOOP,
    /** Can only be read. */
    BROTLI;

    /** No Snappy or LZ4 data expands further. */
    private static final int PLAUSIBLE_RATIO = 256;

    private static final int PLAUSIBLE_BYTES = 4 << 20;

    /**
     * Fills exactly {@code exactLength} bytes of the target.
     *
     * @throws CodecException if the data is malformed or has another length
     */
    public void decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int exactLength) {
        if (decompressUpTo(source, offset, length, target, targetOffset, exactLength) != exactLength) {
            throw new CodecException(this, "does not hold the " + exactLength + " bytes that it should", null);
        }
    }

    /**
     * Decompresses data of unknown length. Returns that length, or any number above {@code room} if it does not fit.
     *
     * @throws CodecException if the data is malformed
     */
    public int decompressUpTo(byte[] source, int offset, int length, byte[] target, int targetOffset, int room) {
        Objects.checkFromIndexSize(offset, length, source.length);
        Objects.checkFromIndexSize(targetOffset, room, target.length);
        if (length == 0 && room == 0) {
            return 0;
        }
        try {
            return compressor().decompress(source, offset, length, target, targetOffset, room);
        } catch (IOException | RuntimeException e) {
            throw new CodecException(this, "is malformed", e);
        }
    }

    /**
     * Makes sure that it is safe to allocate the length that a container claims for its data. A large claim for little
     * data is believed only once a good part of it has really come out.
     *
     * @throws CodecException if the data is malformed or shorter
     */
    public void checkClaim(byte[] source, int offset, int length, int claimed) {
        boolean mayExpandFar = this == ZSTD || this == GZIP || this == BROTLI;
        for (long room = Math.max(PLAUSIBLE_BYTES, (long) PLAUSIBLE_RATIO * length) / 4;
                4 * room < claimed;
                room *= 4) {
            if (!mayExpandFar || decompressUpTo(source, offset, length, new byte[(int) room], 0, (int) room) <= room) {
                throw new CodecException(this, "does not hold the " + claimed + " bytes that it should", null);
            }
        }
    }

    /** The room that {@link #compress} needs for so many bytes. */
    public int maxCompressedLength(int length) {
        return compressor().maxCompressedLength(length);
    }

    /**
     * Compresses into a target that has room for {@link #maxCompressedLength}, and returns the bytes written.
     *
     * @param level matters to {@link #ZSTD} only
     */
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) {
        Objects.checkFromIndexSize(offset, length, source.length);
        Objects.checkFromIndexSize(targetOffset, maxCompressedLength(length), target.length);
        try {
            return compressor().compress(source, offset, length, target, targetOffset, level);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Compressor compressor() {
        return switch (this) {
            case NONE -> Uncompressed.INSTANCE;
            case SNAPPY -> SnappyCompressor.INSTANCE;
            case GZIP -> GzipCompressor.INSTANCE;
            case ZSTD -> ZstdCompressor.INSTANCE;
            case LZ4_RAW -> Lz4Blocks.INSTANCE;
            case LZ4_HADOOP -> Lz4HadoopFrames.INSTANCE;
            case BROTLI -> BrotliDecompressor.INSTANCE;
        };
    }
}
