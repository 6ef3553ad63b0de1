package io.tarn.schema;

import java.io.Serializable;

/** A table's name within a catalog. */
public record TableName(String database, String table) implements Serializable {
    public static final String DEFAULT_DATABASE = "default";

    /** Parses {@code db.t}, or {@code t} in the default database. */
    public static TableName parse(String name) {
        int dot = name.indexOf('.');
        return dot < 0
                ? new TableName(DEFAULT_DATABASE, name)
                : new TableName(name.substring(0, dot), name.substring(dot + 1));
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
