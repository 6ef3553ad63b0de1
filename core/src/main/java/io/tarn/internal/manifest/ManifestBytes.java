package io.tarn.internal.manifest;

import static java.util.Objects.requireNonNull;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Entries as compact bytes, for splits and commit messages: a version, a count, and the records as in a manifest. */
public final class ManifestBytes {
    private static final int VERSION = 1;
    private static final int GUESSED_ENTRY_BYTES = 256;

    private ManifestBytes() {}

    public static byte[] encode(List<ManifestEntry> entries) {
        return encodeAll(entries, EntryCoder::write);
    }

    public static List<ManifestEntry> decode(byte[] bytes) {
        EntryCoder coder = new EntryCoder(null);
        return decodeAll(bytes, in -> requireNonNull(coder.read(in)));
    }

    public static byte[] encodeIndex(List<IndexEntry> entries) {
        return encodeAll(entries, IndexCoder::write);
    }

    public static List<IndexEntry> decodeIndex(byte[] bytes) {
        return decodeAll(bytes, IndexCoder::read);
    }

    private static <T> byte[] encodeAll(List<T> records, BiConsumer<T, AvroEncoder> write) {
        AvroEncoder out = new AvroEncoder(GUESSED_ENTRY_BYTES);
        out.writeLong(VERSION);
        out.writeLong(records.size());
        for (T record : records) {
            write.accept(record, out);
        }
        return out.toBytes();
    }

    private static <T> List<T> decodeAll(byte[] bytes, Function<AvroDecoder, T> read) {
        AvroDecoder in = new AvroDecoder(bytes);
        try {
            long version = in.readLong();
            if (version != VERSION) {
                throw TarnException.unsupported("A split or commit message has version " + version
                        + ", and this Tarn knows only " + VERSION + ". Use the release that made it.");
            }
            List<T> records = new ArrayList<>();
            for (int left = in.readItemCount(); left > 0; left--) {
                records.add(read.apply(in));
            }
            if (!in.isAtEnd()) {
                throw new IllegalArgumentException("it holds more than its entries");
            }
            return Collections.unmodifiableList(records);
        } catch (IllegalArgumentException e) {
            throw TarnException.corruptFile("a split or commit message", String.valueOf(e.getMessage()), e);
        }
    }
}
