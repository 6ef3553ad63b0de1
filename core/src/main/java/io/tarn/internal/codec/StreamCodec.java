package io.tarn.internal.codec;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** A way to compress a whole file, which its suffix names. Closing a stream closes the one below it. */
public enum StreamCodec {
    NONE(""),
    GZIP(".gz"),
    BZIP2(".bz2"),
    DEFLATE(".deflate"),
    SNAPPY(".snappy"),
    LZ4(".lz4"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 64 * 1024;

    private final String suffix;

    StreamCodec(String suffix) {
        this.suffix = suffix;
    }

    public static StreamCodec ofFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (StreamCodec codec : values()) {
            if (codec != NONE && lower.endsWith(codec.suffix)) {
                return codec;
            }
        }
        return NONE;
    }

    /** With its dot. */
    public String suffix() {
        return suffix;
    }

    /** Damaged data is an {@link IOException} or a {@link CodecException}, here or when it is read. */
    public InputStream decompress(InputStream packed) throws IOException {
        return this == NONE ? packed : Libraries.decompress(this, new BufferedInputStream(packed, BUFFER_BYTES));
    }

    public OutputStream compress(OutputStream packed) throws IOException {
        return this == NONE ? packed : Libraries.compress(this, new BufferedOutputStream(packed, BUFFER_BYTES));
    }

    /** Apart, so that plain files load none of their classes. */
    private static final class Libraries {
        static InputStream decompress(StreamCodec codec, InputStream packed) throws IOException {
            return switch (codec) {
                case NONE -> packed;
                // The JDK's reader ends without a word where a pipe pauses, or the file is cut, between two members.
                case GZIP ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
                case BZIP2 -> new BZip2CompressorInputStream(packed, true);
                case DEFLATE -> new InflaterInputStream(packed);
                case SNAPPY -> new HadoopBlockInput(packed, Codec.SNAPPY);
                case LZ4 ->
                    isLz4Frame(packed) ? new LZ4FrameInputStream(packed) : new HadoopBlockInput(packed, Codec.LZ4_RAW);
                case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
            };
        }

        static OutputStream compress(StreamCodec codec, OutputStream packed) throws IOException {
            return switch (codec) {
                case NONE -> packed;
                case GZIP -> new GZIPOutputStream(packed, BUFFER_BYTES);
                case BZIP2 -> new BZip2CompressorOutputStream(packed);
                case DEFLATE -> new DeflaterOutputStream(packed);
                case SNAPPY -> new HadoopBlockOutput(packed, Codec.SNAPPY);
                case LZ4 -> new HadoopBlockOutput(packed, Codec.LZ4_RAW);
                case ZSTD -> new ZstdOutputStreamNoFinalizer(packed, 1);
            };
        }

        /** The lz4 command writes another framing than Hadoop, under the same suffix. */
        private static boolean isLz4Frame(InputStream packed) throws IOException {
            packed.mark(Integer.BYTES);
            byte[] magic = packed.readNBytes(Integer.BYTES);
            packed.reset();
            return Arrays.equals(magic, new byte[] {0x04, 0x22, 0x4D, 0x18});
        }
    }
}
