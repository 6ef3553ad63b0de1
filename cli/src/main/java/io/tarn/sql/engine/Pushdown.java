package io.tarn.sql.engine;

/** Whether a query's columns and filters reach the scanner. The rows are the same either way. */
public enum Pushdown {
    ON,
    OFF
}
