package io.tarn.internal.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Contexts hold native memory, so they are pooled: there are never more than threads that used them at once. */
final class ZstdCompressor implements Compressor {
    static final Compressor INSTANCE = new ZstdCompressor();

    private static final int LONG_INPUT_BYTES = 64 * 1024;
    /** What level 1 itself chooses past 256 KB, which Tarn's pages stay under. On text it is a tenth faster and 2% larger. */
    private static final int LONG_INPUT_MIN_MATCH = 7;

    private final Deque<ZstdCompressCtx> idleCompressors = new ConcurrentLinkedDeque<>();
    private final Deque<ZstdDecompressCtx> idleDecompressors = new ConcurrentLinkedDeque<>();

    @Override
    public int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room)
            throws IOException {
        ZstdDecompressCtx idle = idleDecompressors.poll();
        ZstdDecompressCtx context = idle == null ? new ZstdDecompressCtx() : idle;
        try {
            return context.decompressByteArray(target, targetOffset, room, source, offset, length);
        } catch (ZstdException e) {
            if (e.getErrorCode() == Zstd.errDstSizeTooSmall()) {
                // Some damage gives this error whatever the room, and a caller would go on offering more.
                try (InputStream plain =
                        new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(source, offset, length))) {
                    plain.skipNBytes(room + 1L);
                }
                return Integer.MAX_VALUE;
            }
            throw e;
        } finally {
            idleDecompressors.push(context);
        }
    }

    @Override
    public int maxCompressedLength(int length) {
        return Math.toIntExact(Zstd.compressBound(length));
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) {
        ZstdCompressCtx idle = idleCompressors.poll();
        ZstdCompressCtx context = idle == null ? new ZstdCompressCtx() : idle;
        try {
            return context.setLevel(level)
                    .setMinMatch(level == 1 && length >= LONG_INPUT_BYTES ? LONG_INPUT_MIN_MATCH : 0)
                    .compressByteArray(target, targetOffset, target.length - targetOffset, source, offset, length);
        } finally {
            idleCompressors.push(context);
        }
    }
}
