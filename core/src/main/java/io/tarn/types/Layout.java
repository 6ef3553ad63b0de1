package io.tarn.types;

/** How a type's values lie in memory. There are few layouts, so that each kernel is written few times. */
public enum Layout {
    /** 32 bits: BOOLEAN (0 or 1), TINYINT, SMALLINT, INT, FLOAT (its bits), DATE (epoch days), TIME (millis). */
    INT,
    /**
     * 64 bits: BIGINT, DOUBLE (its bits), DECIMAL up to 18 digits (unscaled), and timestamps up to precision 3 (epoch
     * millis) or 6 (epoch micros).
     */
    LONG,
    /**
     * A signed high and an unsigned low 64 bits: wider DECIMAL (unscaled, two's complement) and finer timestamps (epoch
     * millis, and nanos within the milli).
     */
    WIDE,
    /** Text as UTF-8, and binary. */
    BYTES,
    /** ARRAY; MAP as a list of (key, value) rows; MULTISET as a list of (element, INT count) rows. */
    LIST,
    /** One vector for each field. */
    ROW
}
