package io.tarn.internal.parquet.read;

/** The header of a page of either version, or of a dictionary. */
final class PageHeader {
    static final int DATA = 0;
    static final int DICTIONARY = 2;
    static final int DATA_V2 = 3;

    /** Where the page's body starts in the file. */
    final long bodyPosition;

    int type = -1;
    int uncompressedBytes = -1;
    int compressedBytes = -1;
    boolean hasChecksum;
    int checksum;
    /** Counts nulls and empty lists too. */
    int valueCount = -1;

    int encoding;
    int definitionEncoding = Encodings.RLE;
    int repetitionEncoding = Encodings.RLE;
    /** The levels of a version 2 page, which lie uncompressed before its values. */
    int definitionBytes;

    int repetitionBytes;
    boolean isCompressed = true;

    PageHeader(ThriftReader in, long position) {
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> type = in.int32();
                case 2 -> uncompressedBytes = in.int32();
                case 3 -> compressedBytes = in.int32();
                case 4 -> {
                    hasChecksum = true;
                    checksum = in.int32();
                }
                case 5, 7 -> parseDetails(in, id == 5);
                case 8 -> parseDetailsV2(in);
                default -> in.skip();
            }
        }
        bodyPosition = position + in.position;
        long levelBytes = (long) definitionBytes + repetitionBytes;
        boolean sizesFit = Math.min(definitionBytes, repetitionBytes) >= 0
                && levelBytes <= Math.min(compressedBytes, uncompressedBytes);
        if (type < 0 || !sizesFit || (valueCount < 0 && (isData() || type == DICTIONARY))) {
            throw ReadFailure.corrupt("the page header at byte " + position + " is malformed");
        }
    }

    /** The headers of a dictionary and a version 1 page begin alike. */
    private void parseDetails(ThriftReader in, boolean hasLevels) {
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (hasLevels || id <= 2 ? id : 0) {
                case 1 -> valueCount = in.int32();
                case 2 -> encoding = in.int32();
                case 3 -> definitionEncoding = in.int32();
                case 4 -> repetitionEncoding = in.int32();
                default -> in.skip();
            }
        }
    }

    private void parseDetailsV2(ThriftReader in) {
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> valueCount = in.int32();
                case 4 -> encoding = in.int32();
                case 5 -> definitionBytes = in.int32();
                case 6 -> repetitionBytes = in.int32();
                case 7 -> isCompressed = in.flag();
                default -> in.skip();
            }
        }
    }

    boolean isData() {
        return type == DATA || type == DATA_V2;
    }

    long end() {
        return bodyPosition + compressedBytes;
    }
}
