package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.concurrent.Allowance;
import io.tarn.storage.InputFile;
import org.jspecify.annotations.Nullable;

/** Walks the blocks of a container file, holding one at a time. */
final class AvroBlocks {
    /** Writers close a block at some tens of kilobytes, so this is only reached by damaged data or a huge row. */
    static final int MAX_BLOCK_BYTES = 256 << 20;

    private static final int MAX_FIRST_GUESS_BYTES = 128 << 10;
    private static final int GUESSED_COMPRESSION_RATIO = 16;
    private static final int READ_AHEAD_BYTES = 512 << 10;
    private static final int MAX_NUMBER_BYTES = 10;

    /** Absent if the window holds the whole file. */
    private final @Nullable InputFile input;

    private final AvroCodec codec;
    private final byte[] sync;
    private byte[] schemaJson = {};
    private AvroDecoder window;
    private long loadedBytes;
    private byte[] plain = {};
    private long recordCount;

    AvroBlocks(byte[] content) {
        this(null, content);
    }

    AvroBlocks(InputFile input) {
        this(input, new byte[0]);
    }

    private AvroBlocks(@Nullable InputFile input, byte[] content) {
        this.input = input;
        if (input != null) {
            input.willReadAll();
        }
        window = new AvroDecoder(content);
        if (!load(AvroLayout.MAGIC.length).skipIfNext(AvroLayout.MAGIC)) {
            throw new IllegalArgumentException("it is not an Avro file");
        }
        AvroCodec named = AvroCodec.NULL;
        for (int count = load(READ_AHEAD_BYTES / 2).readItemCount();
                count > 0;
                count = load(READ_AHEAD_BYTES / 2).readItemCount()) {
            for (int i = 0; i < count; i++) {
                String key = new String(readBytes(), UTF_8);
                byte[] value = readBytes();
                if (key.equals(AvroLayout.SCHEMA_KEY)) {
                    schemaJson = value;
                } else if (key.equals(AvroLayout.CODEC_KEY)) {
                    named = AvroCodec.named(new String(value, UTF_8));
                }
            }
        }
        codec = named;
        int start = load(AvroLayout.SYNC_BYTES).skip(AvroLayout.SYNC_BYTES);
        sync = window.copySince(start);
    }

    byte[] schemaJson() {
        return schemaJson;
    }

    boolean hasNext() {
        return !load(1).isAtEnd();
    }

    /** The next block's records, without compression, until the next call. */
    AvroDecoder next() {
        recordCount = load(2 * MAX_NUMBER_BYTES).readLong();
        long length = window.readLong();
        int start = load(length + sync.length).skip(length);
        if (recordCount < 0 || !window.skipIfNext(sync)) {
            throw new IllegalArgumentException("a block's frame is damaged");
        }
        int size = decompress(start, (int) length);
        return new AvroDecoder(plain, 0, size);
    }

    /** Of the block that {@link #next()} returned. */
    long recordCount() {
        return recordCount;
    }

    static void checkEnd(AvroDecoder block) {
        if (!block.isAtEnd()) {
            throw new IllegalArgumentException("a block holds more than its records");
        }
    }

    private byte[] readBytes() {
        long length = load(MAX_NUMBER_BYTES).readLong();
        int start = load(length).skip(length);
        return window.copySince(start);
    }

    /** The window, holding so many further bytes or else the rest of the file. */
    private AvroDecoder load(long length) {
        int held = window.remaining();
        if (input == null || length <= held || loadedBytes == input.sizeBytes()) {
            return window;
        }
        if (length > MAX_BLOCK_BYTES) {
            throw tooLarge();
        }
        int added = (int) Math.min(input.sizeBytes() - loadedBytes, Math.max(length, READ_AHEAD_BYTES) - held);
        byte[] buffer =
                window.buffer().length >= held + added ? window.buffer() : replace(window.buffer(), held + added);
        System.arraycopy(window.buffer(), window.position(), buffer, 0, held);
        input.read(loadedBytes, buffer, held, added);
        loadedBytes += added;
        window = new AvroDecoder(buffer, 0, held + added);
        return window;
    }

    /** Blocks do not state their plain length, so the buffer grows until one fits. */
    private int decompress(int start, int length) {
        if (plain.length == 0) {
            plain = replace(plain, (int) Math.min(MAX_FIRST_GUESS_BYTES, GUESSED_COMPRESSION_RATIO * (length + 1L)));
        }
        while (true) {
            int size = codec.decompress(window.buffer(), start, length, plain);
            if (size <= plain.length) {
                return size;
            }
            if (plain.length >= MAX_BLOCK_BYTES) {
                throw tooLarge();
            }
            plain = replace(plain, Math.min(MAX_BLOCK_BYTES, 4 * plain.length));
        }
    }

    /** A file in memory is a manifest, whose buffer is gone once it is decoded. */
    private byte[] replace(byte[] buffer, int length) {
        if (input != null) {
            Allowance.spend((long) length - buffer.length);
        }
        return new byte[length];
    }

    private static IllegalArgumentException tooLarge() {
        return new IllegalArgumentException("a block is larger than " + (MAX_BLOCK_BYTES >> 20) + " MB");
    }
}
