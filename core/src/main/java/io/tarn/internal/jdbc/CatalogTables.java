package io.tarn.internal.jdbc;

import io.tarn.error.TarnException;

/** Creates the SQL tables that are missing, with Paimon's names and columns. */
final class CatalogTables {
    static final int MAX_KEY_LENGTH = 255;
    static final int MAX_VALUE_LENGTH = 1000;

    private static final String NAME = " VARCHAR(255) NOT NULL, ";
    private static final String IN_DATABASE = "catalog_key" + NAME + "database_name" + NAME;
    private static final String PROPERTY = "property_key" + NAME + "property_value VARCHAR(1000), ";

    private CatalogTables() {}

    static void ensure(Database database) {
        ensure(
                database,
                "paimon_tables",
                IN_DATABASE + "table_name" + NAME + "PRIMARY KEY (catalog_key, database_name, table_name)");
        ensure(
                database,
                "paimon_database_properties",
                IN_DATABASE + PROPERTY + "PRIMARY KEY (catalog_key, database_name, property_key)");
        // MySQL's keys hold 768 characters of utf8mb4, and its TEXT only 64 KB.
        boolean mysql = database.dialect() == Dialect.MYSQL;
        ensure(
                database,
                "paimon_table_properties",
                IN_DATABASE + "table_name" + NAME + PROPERTY
                        + (mysql
                                ? "PRIMARY KEY (catalog_key(60), database_name(200), table_name(250), property_key)"
                                : "PRIMARY KEY (catalog_key, database_name, table_name, property_key)"));
        ensure(
                database,
                "paimon_views",
                IN_DATABASE + "view_name" + NAME + "view_schema " + (mysql ? "MEDIUMTEXT" : "TEXT")
                        + " NOT NULL, PRIMARY KEY (catalog_key, database_name, view_name)");
    }

    static void ensureLocks(Database database, int keyLength) {
        ensure(
                database,
                "paimon_distributed_locks",
                "lock_id VARCHAR(" + keyLength
                        + ") NOT NULL, acquired_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, expire_time_seconds BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (lock_id)");
    }

    static void ensureClaims(Database database) {
        ensure(
                database,
                "tarn_claims",
                "claim_key VARCHAR(36) NOT NULL, content TEXT NOT NULL, PRIMARY KEY (claim_key)");
    }

    /** Looks first, so that a user who may not create tables can open the catalog. */
    private static void ensure(Database database, String table, String columns) {
        if (database.hasTable(table)) {
            return;
        }
        try {
            database.update("CREATE TABLE " + table + " (" + columns + ")" + database.dialect().tableSuffix);
        } catch (TarnException e) {
            if (!database.hasTable(table)) {
                throw e.at("Cannot create " + table);
            }
        }
    }

    /** Whether a property fits its columns. */
    static boolean fits(String key, String value) {
        return key.length() <= MAX_KEY_LENGTH && value.length() <= MAX_VALUE_LENGTH;
    }
}
