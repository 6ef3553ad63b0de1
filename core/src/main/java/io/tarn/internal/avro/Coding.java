package io.tarn.internal.avro;

import io.tarn.types.DataType;
import io.tarn.types.Layout;

/** How the values of a vector are coded in Avro. Readers and writers switch on it, which costs less than a call. */
enum Coding {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BYTES,
    DECIMAL,
    WIDE_DECIMAL,
    /** An array, or a map, which is coded like an array of its entries. */
    LIST,
    RECORD;

    static Coding of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT, INT, DATE, TIME -> INT;
            case BIGINT, TIMESTAMP, TIMESTAMP_LTZ -> LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case CHAR, VARCHAR, BINARY, VARBINARY -> BYTES;
            case DECIMAL -> type.layout() == Layout.WIDE ? WIDE_DECIMAL : DECIMAL;
            case ARRAY, MAP, MULTISET -> LIST;
            case ROW -> RECORD;
        };
    }
}
