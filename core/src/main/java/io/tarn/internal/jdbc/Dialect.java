package io.tarn.internal.jdbc;

import io.tarn.error.TarnException;
import java.sql.SQLException;

/** What differs between the databases. */
enum Dialect {
    SQLITE("strftime('%s', 'now') - strftime('%s', acquired_at)", "acquired_at", ""),
    POSTGRESQL("EXTRACT(EPOCH FROM LOCALTIMESTAMP - acquired_at)", "CAST(acquired_at AS TEXT)", ""),
    /** Names are compared exactly, as the directories that they name are, whatever the database's default. */
    MYSQL(
            "TIMESTAMPDIFF(SECOND, acquired_at, NOW())",
            "CAST(acquired_at AS CHAR)",
            " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin");

    private static final int SQLITE_CONSTRAINT = 19;

    final String lockAgeSeconds;
    final String lockTimeText;
    final String tableSuffix;

    Dialect(String lockAgeSeconds, String lockTimeText, String tableSuffix) {
        this.lockAgeSeconds = lockAgeSeconds;
        this.lockTimeText = lockTimeText;
        this.tableSuffix = tableSuffix;
    }

    /** Whether a lock's time is in the zone of whoever took it, so that its age may be off by any quarters of an hour. */
    boolean hasZonedLocks() {
        return this == POSTGRESQL;
    }

    static Dialect of(String url) {
        String[] parts = url.split(":", 3);
        return switch (parts.length == 3 && parts[0].equals("jdbc") ? parts[1] : "") {
            case "sqlite" -> SQLITE;
            case "postgresql" -> POSTGRESQL;
            case "mysql", "mariadb" -> MYSQL;
            default ->
                throw TarnException.invalidArgument(
                        "A JDBC catalog needs the option 'uri', starting with jdbc:sqlite:, jdbc:postgresql:, jdbc:mysql: or jdbc:mariadb:.");
        };
    }

    boolean isDuplicate(SQLException failure) {
        return this == SQLITE
                ? failure.getErrorCode() == SQLITE_CONSTRAINT
                : String.valueOf(failure.getSQLState()).startsWith("23");
    }
}
