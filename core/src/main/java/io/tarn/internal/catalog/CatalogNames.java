package io.tarn.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;

/** The rules for the names of databases and tables, which keep every name inside the warehouse. */
public final class CatalogNames {
    /** Most file systems allow 255 bytes, and a database's directory adds a suffix. */
    private static final int MAX_BYTES = 250;

    private CatalogNames() {}

    public static TableName checked(TableName name) {
        database(name.database());
        table(name.table());
        return name;
    }

    public static String newDatabase(String name) {
        if (name.equals(SystemDatabase.NAME)) {
            throw refuse("database", name, "it is reserved");
        }
        return database(name);
    }

    public static String database(String name) {
        if (name.contains(".")) {
            throw refuse("database", name, "it has a dot, which separates a database from its table");
        }
        return checked("database", name);
    }

    private static String table(String name) {
        if (name.contains("$")) {
            throw TarnException.unsupported("Cannot use the table name '" + name
                    + "': a $ names a system table or branch. Use a table's plain name here.");
        }
        return checked("table", name);
    }

    private static String checked(String kind, String name) {
        if (name.isBlank() || name.startsWith(".")) {
            throw refuse(kind, name, "it is blank or starts with a dot");
        }
        if (name.chars().anyMatch(c -> c == '/' || c == '\\' || c == '$' || Character.isISOControl(c))) {
            throw refuse(kind, name.replaceAll("\\p{Cntrl}", "?"), "it has a slash, a $ or a control character");
        }
        if (name.getBytes(UTF_8).length > MAX_BYTES) {
            throw refuse(kind, name.substring(0, 40) + "...", "it is longer than " + MAX_BYTES + " bytes");
        }
        return name;
    }

    private static TarnException refuse(String kind, String name, String reason) {
        return TarnException.invalidArgument(
                "Cannot use the " + kind + " name '" + name + "': " + reason + ". Choose another.");
    }
}
