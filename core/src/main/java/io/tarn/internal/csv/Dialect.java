package io.tarn.internal.csv;

/**
 * How a file separates its fields.
 *
 * @param spaced whether spaces at the start of a field are layout, as in {@code a, b, c}, rather than text
 */
record Dialect(byte separator, boolean spaced) {}
