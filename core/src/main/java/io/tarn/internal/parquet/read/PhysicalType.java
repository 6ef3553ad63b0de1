package io.tarn.internal.parquet.read;

import io.tarn.types.Layout;

/** How a primitive column is stored, in the order of Parquet's numbers. */
enum PhysicalType {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY;

    private static final PhysicalType[] ALL = values();

    static PhysicalType of(int number) {
        if (number < 0 || number >= ALL.length) {
            throw ReadFailure.corrupt("a column has the unknown type " + number);
        }
        return ALL[number];
    }

    /** How decoded values are held, before any conversion. */
    Layout layout() {
        if (this == BOOLEAN || this == INT32 || this == FLOAT) {
            return Layout.INT;
        }
        return this == INT64 || this == DOUBLE ? Layout.LONG : Layout.BYTES;
    }
}
