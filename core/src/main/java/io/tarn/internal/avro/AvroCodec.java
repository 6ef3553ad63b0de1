package io.tarn.internal.avro;

import io.tarn.error.TarnException;
import io.tarn.internal.codec.Codec;
import io.tarn.internal.codec.CodecException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** How the blocks of a container file are compressed. */
public enum AvroCodec {
    NULL,
    DEFLATE,
    /** Followed by the CRC-32 of the plain bytes. */
    SNAPPY,
    ZSTANDARD;

    /** The codec that a file's header names. */
    static AvroCodec named(String name) {
        for (AvroCodec codec : values()) {
            if (codec.headerName().equals(name)) {
                return codec;
            }
        }
        throw TarnException.unsupported(
                "The Avro codec '" + name + "' is not supported. Use zstandard, snappy, deflate or null.");
    }

    String headerName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Appends a block's compressed length and bytes. */
    void compress(byte[] plain, int length, int zstdLevel, AvroEncoder out) {
        if (this == DEFLATE) {
            out.writeBytes(deflate(plain, length));
            return;
        }
        byte[] packed = new byte[blockCodec().maxCompressedLength(length) + checksumBytes()];
        int size = blockCodec().compress(plain, 0, length, packed, 0, zstdLevel);
        if (this == SNAPPY) {
            ByteBuffer.wrap(packed).putInt(size, checksum(plain, length));
        }
        out.writeLong((long) size + checksumBytes());
        out.writeRaw(packed, 0, size + checksumBytes());
    }

    /** Returns the block's plain length, or any number above the target's length if it does not fit. */
    int decompress(byte[] packed, int from, int length, byte[] target) {
        if (this == DEFLATE) {
            return inflate(packed, from, length, target);
        }
        int dataBytes = Math.max(0, length - checksumBytes());
        int size;
        try {
            size = blockCodec().decompressUpTo(packed, from, dataBytes, target, 0, target.length);
        } catch (CodecException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (this == SNAPPY
                && size <= target.length
                && ByteBuffer.wrap(packed).getInt(from + dataBytes) != checksum(target, size)) {
            throw new IllegalArgumentException("a block fails its checksum");
        }
        return size;
    }

    private Codec blockCodec() {
        return this == ZSTANDARD ? Codec.ZSTD : this == SNAPPY ? Codec.SNAPPY : Codec.NONE;
    }

    private int checksumBytes() {
        return this == SNAPPY ? Integer.BYTES : 0;
    }

    private static int checksum(byte[] plain, int length) {
        CRC32 crc = new CRC32();
        crc.update(plain, 0, length);
        return (int) crc.getValue();
    }

    private static byte[] deflate(byte[] plain, int length) {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream stream = new DeflaterOutputStream(packed, deflater)) {
            stream.write(plain, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    private static int inflate(byte[] packed, int from, int length, byte[] target) {
        Inflater inflater = new Inflater(true);
        try (InputStream stream = new InflaterInputStream(new ByteArrayInputStream(packed, from, length), inflater)) {
            int size = stream.readNBytes(target, 0, target.length);
            return stream.read() < 0 ? size : Integer.MAX_VALUE;
        } catch (IOException e) {
            throw new IllegalArgumentException("DEFLATE data is malformed", e);
        } finally {
            inflater.end();
        }
    }
}
