package io.tarn.internal.parquet.read;

/** Parquet's numbers for the encodings of values and levels. */
final class Encodings {
    static final int PLAIN = 0;
    static final int PLAIN_DICTIONARY = 2;
    static final int RLE = 3;
    static final int BIT_PACKED = 4;
    static final int DELTA_BINARY_PACKED = 5;
    static final int DELTA_LENGTH_BYTE_ARRAY = 6;
    static final int DELTA_BYTE_ARRAY = 7;
    static final int RLE_DICTIONARY = 8;
    static final int BYTE_STREAM_SPLIT = 9;

    private Encodings() {}

    static boolean usesDictionary(int encoding) {
        return encoding == RLE_DICTIONARY || encoding == PLAIN_DICTIONARY;
    }

    /** The failure for an encoding that cannot be used where it stands. */
    static ReadFailure refuse(int encoding) {
        return encoding > BYTE_STREAM_SPLIT
                ? ReadFailure.unsupported(
                        "Tarn does not know Parquet's encoding " + encoding + ". Write the file with another")
                : ReadFailure.corrupt("a page's encoding " + encoding + " does not suit its type");
    }
}
