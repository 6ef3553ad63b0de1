package io.tarn.internal.mosaic;

import io.tarn.error.ErrorCode;
import io.tarn.internal.codec.Codec;
import io.tarn.storage.InputFile;
import java.util.List;

/** The last bytes of a file. */
record Footer(long indexOffset, long schemaOffset, int bucketCount, int rowGroupCount, Codec codec) {
    static final int BYTES = 32;

    private static final int MAGIC = 0x4D4F5341;
    private static final int VERSION = 1;
    private static final List<Codec> CODECS = List.of(Codec.NONE, Codec.ZSTD);

    static Footer read(InputFile file) {
        long start = file.sizeBytes() - BYTES;
        Input in = start < 0 ? null : Input.of(file, start, BYTES);
        if (in == null || in.bytes().getInt(BYTES - Integer.BYTES) != MAGIC) {
            throw ReadFailure.corrupt("it is cut short, or is not a Mosaic file");
        }
        long indexOffset = in.readLong();
        long schemaOffset = in.readLong();
        int bucketCount = in.readInt();
        int rowGroupCount = in.readInt();
        int codec = in.readByte();
        int version = in.readByte();
        if (version != VERSION || codec >= CODECS.size()) {
            throw new ReadFailure(
                    ErrorCode.UNSUPPORTED,
                    "it has Mosaic's version " + version + " and codec " + codec
                            + ". Write it again in version 1, with zstd or no compression");
        }
        if (schemaOffset < 0 || indexOffset < schemaOffset || indexOffset > start || rowGroupCount < 0) {
            throw ReadFailure.corrupt("its footer is damaged");
        }
        return new Footer(indexOffset, schemaOffset, bucketCount, rowGroupCount, CODECS.get(codec));
    }

    void write(Output out) {
        out.reserve(BYTES)
                .putLong(indexOffset)
                .putLong(schemaOffset)
                .putInt(bucketCount)
                .putInt(rowGroupCount)
                .put((byte) CODECS.indexOf(codec))
                .put((byte) VERSION)
                .putShort((short) 0)
                .putInt(MAGIC);
    }
}
