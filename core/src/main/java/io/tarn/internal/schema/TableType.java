package io.tarn.internal.schema;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import java.util.Map;

/** What a table's option {@code type} says it is, as far as Tarn can open it. */
public enum TableType {
    /** Also any type that Tarn lacks, which {@link TableFeatures} refuses. */
    TABLE("table", "a table with snapshots"),
    FORMAT("format-table", "a format table"),
    OBJECT("object-table", "an object table");

    public static final String KEY = "type";

    private final String value;
    private final String noun;

    TableType(String value, String noun) {
        this.value = value;
        this.noun = noun;
    }

    public static TableType of(Map<String, String> options) {
        String given = options.getOrDefault(KEY, "").strip();
        return given.equalsIgnoreCase(FORMAT.value) ? FORMAT : given.equalsIgnoreCase(OBJECT.value) ? OBJECT : TABLE;
    }

    public String value() {
        return value;
    }

    /** Whether it is only a directory of files. */
    public boolean isPlain() {
        return this != TABLE;
    }

    /** Refuses a feature that plain tables do not have. */
    public TarnException lacks(TableName table, String feature) {
        return TarnException.unsupported(
                table + " is " + noun + ", which has no " + feature + ". Copy its rows to an ordinary table for that.");
    }
}
