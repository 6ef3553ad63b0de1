package io.tarn.internal.avro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the records of a container file in memory, presenting each in the caller's layout. */
public final class AvroFileReader {
    private final AvroBlocks blocks;
    private final @Nullable Translation translation;
    private final AvroEncoder translated = new AvroEncoder(0);
    private long plainBytes;

    /** Decodes the fields of one record. */
    public interface RecordReader<T> {
        /** Must step over the whole record, and returns null to leave it out. */
        @Nullable
        T read(AvroDecoder in);
    }

    public AvroFileReader(byte[] content, AvroLayout layout) {
        blocks = new AvroBlocks(content);
        translation = layout.translationFrom(blocks.schemaJson());
    }

    /** Reads every record, in order, into an immutable list. */
    public <T> List<T> readAll(RecordReader<T> reader) {
        List<T> records = new ArrayList<>();
        while (blocks.hasNext()) {
            AvroDecoder block = readBlock();
            long count = blocks.recordCount();
            for (long i = 0; i < count; i++) {
                T record = reader.read(block);
                if (record != null) {
                    records.add(record);
                }
            }
            AvroBlocks.checkEnd(block);
        }
        return Collections.unmodifiableList(records);
    }

    /** The size of the records read so far, without compression. */
    public long plainBytes() {
        return plainBytes;
    }

    private AvroDecoder readBlock() {
        AvroDecoder block = blocks.next();
        plainBytes += block.remaining();
        if (translation == null) {
            return block;
        }
        translated.clear();
        for (long i = 0; i < blocks.recordCount(); i++) {
            translation.apply(block, translated);
        }
        AvroBlocks.checkEnd(block);
        return new AvroDecoder(translated.buffer(), 0, translated.size());
    }
}
