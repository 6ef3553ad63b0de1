package io.tarn.testing;

import java.util.Map;

/**
 * A MariaDB server for this JVM, started on first use. The test needs the {@code mariadb-java-client} driver; MySQL's
 * takes the same URL with {@code jdbc:mysql:} in front.
 */
public final class MariaDb {
    private static SqlServer server;

    private MariaDb() {}

    /** A database in a character set such as {@code utf8mb4} or {@code latin1}, with its default collation. */
    public static synchronized Database newDatabase(String charset) {
        if (server == null) {
            server = start();
        }
        return server.newDatabase("CHARACTER SET " + charset);
    }

    private static SqlServer start() {
        ServiceProcess process = new ServiceProcess("mariadb", "KILL");
        String data = "--datadir=" + process.directory().resolve("data");
        String smallLog = "--innodb-log-file-size=8M";
        String grant = "GRANT ALL ON *.* TO '%s'@'127.0.0.1' IDENTIFIED BY '%s';\n"
                .formatted(SqlServer.USER, SqlServer.PASSWORD);
        process.prepare("mariadb-install-db", data, smallLog, "--skip-test-db", "--skip-name-resolve");
        process.start(
                () -> process.hasLogged("ready for connections"),
                Map.of(),
                "mariadbd",
                data,
                smallLog,
                "--user=" + System.getProperty("user.name"),
                "--port=" + process.port(),
                "--bind-address=127.0.0.1",
                "--skip-name-resolve",
                "--socket=" + process.directory().resolve("socket"),
                "--init-file=" + SqlServer.file(process, grant),
                "--innodb-flush-log-at-trx-commit=0");
        return new SqlServer("jdbc:mariadb://127.0.0.1:" + process.port() + "/", "mysql");
    }
}
