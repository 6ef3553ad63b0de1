package io.tarn.internal.avro;

import io.tarn.storage.OutputFile;
import java.util.concurrent.ThreadLocalRandom;

/** Builds a container file in memory. */
public final class AvroFileWriter {
    private static final int BLOCK_BYTES = 64 << 10;

    private final AvroCodec codec;
    private final int zstdLevel;
    private final byte[] sync = new byte[AvroLayout.SYNC_BYTES];
    private final AvroEncoder file;
    private final AvroEncoder block = new AvroEncoder(1024);
    private int blockRecords;
    private long plainBytes;

    public AvroFileWriter(AvroLayout layout, AvroCodec codec) {
        this(layout, codec, 1);
    }

    AvroFileWriter(AvroLayout layout, AvroCodec codec, int zstdLevel) {
        this.zstdLevel = zstdLevel;
        this.codec = codec;
        ThreadLocalRandom.current().nextBytes(sync);
        file = new AvroEncoder(layout.json.length + 1024);
        file.writeRaw(AvroLayout.MAGIC);
        file.startItems(2);
        file.writeString(AvroLayout.SCHEMA_KEY);
        file.writeBytes(layout.json);
        file.writeString(AvroLayout.CODEC_KEY);
        file.writeString(codec.headerName());
        file.endItems();
        file.writeRaw(sync);
    }

    /** The encoder to which exactly one more record must be written. */
    public AvroEncoder next() {
        if (block.size() >= BLOCK_BYTES) {
            closeBlock();
        }
        blockRecords++;
        return block;
    }

    /** The file's size so far, without the block that is still open. */
    public int sizeBytes() {
        return file.size();
    }

    /** The size of the records so far, before compression. */
    public long plainBytes() {
        return plainBytes + block.size();
    }

    /** Moves the bytes so far to a file; {@link #sizeBytes()} and {@link #finish()} then cover only the rest. */
    void drainTo(OutputFile output) {
        output.write(file.buffer(), 0, file.size());
        file.clear();
    }

    long retainedBytes() {
        return (long) file.buffer().length + block.buffer().length;
    }

    public byte[] finish() {
        if (blockRecords > 0) {
            closeBlock();
        }
        return file.toBytes();
    }

    private void closeBlock() {
        file.writeLong(blockRecords);
        codec.compress(block.buffer(), block.size(), zstdLevel, file);
        file.writeRaw(sync);
        plainBytes += block.size();
        block.clear();
        blockRecords = 0;
    }
}
