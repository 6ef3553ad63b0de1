package io.tarn.internal.parquet.write;

import io.tarn.internal.codec.Codec;
import io.tarn.internal.format.FormatOptions;
import java.util.Map;
import org.apache.parquet.format.CompressionCodec;

/**
 * The options and the memory budget, resolved for one file.
 *
 * @param dictionaryBytes the largest dictionary of one column; 0 for none
 * @param rowGroupBytes how much may be buffered before a row group ends
 */
record Settings(Codec codec, int level, boolean deltas, int pageBytes, int dictionaryBytes, long rowGroupBytes) {
    static final int ROW_GROUP_ROWS = 1 << 20;

    private static final int MAX_BAND_ROWS = 8 * 1024;
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;
    private static final int MAX_PAGE_BYTES = 1 << 28;
    /** Below this a page's header and index entries cost more than a longer row group saves. */
    private static final int MIN_COLUMN_BYTES = 8 * 1024;

    static Settings of(Map<String, String> options, long memoryBytes, int leafCount) {
        long blockBytes = FormatOptions.BLOCK_SIZE.find(options).orElse(ParquetOptions.BLOCK_SIZE.get(options));
        long rowGroupBytes = Math.max(1, Math.min(blockBytes, memoryBytes));
        long share = rowGroupBytes / leafCount;
        long pageBytes = Math.min(ParquetOptions.PAGE_SIZE.get(options), Math.max(MIN_COLUMN_BYTES, share / 2));
        long dictionaryBytes = Math.min(MAX_DICTIONARY_BYTES, Math.max(MIN_COLUMN_BYTES, 2 * share));
        return new Settings(
                codecOf(ParquetOptions.COMPRESSION.get(options)),
                FormatOptions.ZSTD_LEVEL.get(options),
                ParquetOptions.ENCODING.get(options) == ParquetOptions.ValueEncoding.AUTO,
                (int) Math.max(1, Math.min(MAX_PAGE_BYTES, pageBytes)),
                ParquetOptions.DICTIONARY.get(options) ? (int) dictionaryBytes : 0,
                rowGroupBytes);
    }

    /** Parquet has deprecated its framed LZ4, which DuckDB cannot read. */
    private static Codec codecOf(ParquetOptions.Compression compression) {
        return switch (compression) {
            case ZSTD -> Codec.ZSTD;
            case SNAPPY -> Codec.SNAPPY;
            case GZIP -> Codec.GZIP;
            case LZ4, LZ4_RAW -> Codec.LZ4_RAW;
            case NONE, UNCOMPRESSED -> Codec.NONE;
        };
    }

    Settings withoutDictionary() {
        return new Settings(codec, level, deltas, pageBytes, 0, rowGroupBytes);
    }

    /** Every column starts a new page after each band of so many rows; wide values take several pages for one. */
    int bandRows() {
        return Math.min(MAX_BAND_ROWS, Integer.highestOneBit(pageBytes / (2 * Long.BYTES) | 1));
    }

    CompressionCodec parquetCodec() {
        return codec == Codec.NONE ? CompressionCodec.UNCOMPRESSED : CompressionCodec.valueOf(codec.name());
    }
}
