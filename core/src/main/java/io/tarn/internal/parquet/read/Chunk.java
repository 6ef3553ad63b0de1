package io.tarn.internal.parquet.read;

import io.tarn.internal.codec.Codec;
import io.tarn.internal.filter.Zones;

/** The metadata of one leaf in one row group. */
final class Chunk {
    /** In place of the span of a bound that is not recorded. */
    static final long NO_BOUND = -1;

    final long rowCount;
    long valueCount = -1;
    long compressedBytes;
    long uncompressedBytes;
    long offsetIndexPosition;
    int offsetIndexBytes;
    long columnIndexPosition;
    int columnIndexBytes;
    long nullCount = Zones.UNKNOWN;

    /** Spans of the footer's bytes. The legacy bounds were found by signed comparison, whatever the type. */
    long min = NO_BOUND;

    long max = NO_BOUND;
    long legacyMin = NO_BOUND;
    long legacyMax = NO_BOUND;

    private int type = -1;
    private int codec;
    private long dataPosition;
    private long dictionaryPosition;
    /** Sets of encodings, as bits: all that the chunk uses, and those of its data pages if they are recorded. */
    private long encodings;

    private long dataEncodings;

    Chunk(ThriftReader in, FileField leaf, long rowCount) {
        this.rowCount = rowCount;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> {
                    if (!in.text().isEmpty()) {
                        throw ReadFailure.unsupported("its columns lie in other files. Read those instead");
                    }
                }
                case 3 -> parseMetadata(in);
                case 4 -> offsetIndexPosition = in.int64();
                case 5 -> offsetIndexBytes = in.int32();
                case 6 -> columnIndexPosition = in.int64();
                case 7 -> columnIndexBytes = in.int32();
                default -> in.skip();
            }
        }
        boolean countFits = leaf.repetitionLevel() == 0 ? valueCount == rowCount : valueCount >= rowCount;
        if (!countFits || PhysicalType.of(type) != leaf.physicalType()) {
            throw ReadFailure.corrupt("a column chunk does not fit its row group");
        }
    }

    private void parseMetadata(ThriftReader in) {
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> type = in.int32();
                case 2 -> {
                    for (int i = in.list(); i > 0; i--) {
                        encodings |= 1L << in.int32();
                    }
                }
                case 4 -> codec = in.int32();
                case 5 -> valueCount = in.int64();
                case 6 -> uncompressedBytes = in.int64();
                case 7 -> compressedBytes = in.int64();
                case 9 -> dataPosition = in.int64();
                case 11 -> dictionaryPosition = in.int64();
                case 12 -> parseStatistics(in);
                case 13 -> {
                    for (int i = in.list(); i > 0; i--) {
                        parseEncodingCount(in);
                    }
                }
                default -> in.skip();
            }
        }
    }

    private void parseStatistics(ThriftReader in) {
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> legacyMax = in.binary();
                case 2 -> legacyMin = in.binary();
                case 3 -> nullCount = in.int64();
                case 5 -> max = in.binary();
                case 6 -> min = in.binary();
                default -> in.skip();
            }
        }
    }

    private void parseEncodingCount(ThriftReader in) {
        int pageType = PageHeader.DATA;
        int encoding = Encodings.PLAIN;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> pageType = in.int32();
                case 2 -> encoding = in.int32();
                default -> in.skip();
            }
        }
        if (pageType != PageHeader.DICTIONARY) {
            dataEncodings |= 1L << encoding;
        }
    }

    /** The position of the first page. Some writers put 0 for a dictionary that is absent. */
    long start() {
        return dictionaryPosition > 0 && dictionaryPosition < dataPosition ? dictionaryPosition : dataPosition;
    }

    boolean hasOffsetIndex() {
        return offsetIndexPosition > 0 && offsetIndexBytes > 0;
    }

    boolean hasPageIndex() {
        return hasOffsetIndex() && columnIndexPosition > 0 && columnIndexBytes > 0;
    }

    /** True only if every value is known to be in the dictionary. */
    boolean isFullyCoded() {
        long legacyCoded = 1L << Encodings.PLAIN_DICTIONARY;
        if (dataEncodings != 0) {
            return (dataEncodings & ~(legacyCoded | 1L << Encodings.RLE_DICTIONARY)) == 0;
        }
        return (encodings & ~(1L << Encodings.RLE | 1L << Encodings.BIT_PACKED)) == legacyCoded;
    }

    Codec codec() {
        return switch (codec) {
            case 0 -> Codec.NONE;
            case 1 -> Codec.SNAPPY;
            case 2 -> Codec.GZIP;
            case 4 -> Codec.BROTLI;
            case 5 -> Codec.LZ4_HADOOP;
            case 6 -> Codec.ZSTD;
            case 7 -> Codec.LZ4_RAW;
            default ->
                throw ReadFailure.unsupported("Tarn does not support the compression "
                        + (codec == 3 ? "LZO" : "numbered " + codec) + ". Write the file with zstd or snappy");
        };
    }
}
