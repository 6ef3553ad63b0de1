package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records of a container file in memory, presenting each in the caller's layout. */
public final class AvroFileReader {
    /** Writers close a block at some tens of kilobytes, so this is only reached by damaged data. */
    private static final int MAX_BLOCK_BYTES = 256 << 20;

    private static final int MAX_FIRST_GUESS_BYTES = 128 << 10;
    private static final int GUESSED_COMPRESSION_RATIO = 16;

    private final AvroDecoder file;
    private final AvroCodec codec;
    private final byte[] sync;
    private final @Nullable Translation translation;
    private final AvroEncoder translated = new AvroEncoder(0);
    private byte[] plain = new byte[0];
    private long plainBytes;

    /** Decodes the fields of one record. */
    public interface RecordReader<T> {
        /** Must step over the whole record, and returns null to leave it out. */
        @Nullable
        T read(AvroDecoder in);
    }

    public AvroFileReader(byte[] content, AvroLayout layout) {
        file = new AvroDecoder(content);
        if (!file.matchesSince(file.skip(AvroLayout.MAGIC.length), AvroLayout.MAGIC)) {
            throw new IllegalArgumentException("it is not an Avro file");
        }
        Map<String, byte[]> header = new HashMap<>();
        for (int count = file.readItemCount(); count > 0; count = file.readItemCount()) {
            for (int i = 0; i < count; i++) {
                header.put(file.readString(), file.readBytes());
            }
        }
        sync = file.copySince(file.skip(AvroLayout.SYNC_BYTES));
        byte[] codecName = header.get(AvroLayout.CODEC_KEY);
        codec = codecName == null ? AvroCodec.NULL : AvroCodec.named(new String(codecName, UTF_8));
        translation = layout.translationFrom(header.getOrDefault(AvroLayout.SCHEMA_KEY, new byte[0]));
    }

    /** Reads every record, in order, into an immutable list. */
    public <T> List<T> readAll(RecordReader<T> reader) {
        List<T> records = new ArrayList<>();
        while (!file.isAtEnd()) {
            long count = file.readLong();
            AvroDecoder block = readBlock(count);
            for (long i = 0; i < count; i++) {
                T record = reader.read(block);
                if (record != null) {
                    records.add(record);
                }
            }
            checkEnd(block);
        }
        return Collections.unmodifiableList(records);
    }

    /** The size of the records read so far, without compression. */
    public long plainBytes() {
        return plainBytes;
    }

    private AvroDecoder readBlock(long count) {
        int start = file.skipBytes();
        int length = file.position() - start;
        if (count < 0 || !file.matchesSince(file.skip(sync.length), sync)) {
            throw new IllegalArgumentException("a block's frame is damaged");
        }
        int size = decompress(start, length);
        plainBytes += size;
        AvroDecoder block = new AvroDecoder(plain, 0, size);
        if (translation == null) {
            return block;
        }
        translated.clear();
        for (long i = 0; i < count; i++) {
            translation.apply(block, translated);
        }
        checkEnd(block);
        return new AvroDecoder(translated.buffer(), 0, translated.size());
    }

    private static void checkEnd(AvroDecoder block) {
        if (!block.isAtEnd()) {
            throw new IllegalArgumentException("a block holds more than its records");
        }
    }

    /** Blocks do not state their plain length, so the buffer grows until one fits. */
    private int decompress(int start, int length) {
        if (plain.length == 0) {
            plain = new byte[(int) Math.min(MAX_FIRST_GUESS_BYTES, (length + 64L) * GUESSED_COMPRESSION_RATIO)];
        }
        while (true) {
            int size = codec.decompress(file.buffer(), start, length, plain);
            if (size <= plain.length) {
                return size;
            }
            if (plain.length >= MAX_BLOCK_BYTES) {
                throw new IllegalArgumentException("a block is larger than " + (MAX_BLOCK_BYTES >> 20) + " MB");
            }
            plain = new byte[Math.min(MAX_BLOCK_BYTES, 4 * plain.length)];
        }
    }
}
