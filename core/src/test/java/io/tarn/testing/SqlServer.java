package io.tarn.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/** Hands out the databases of a running server, through the JDBC driver that the test has. */
final class SqlServer {
    static final String USER = "tarn";
    static final String PASSWORD = "tarn-test-password";

    private final String baseUrl;
    private final String systemDatabase;
    private final AtomicInteger databases = new AtomicInteger();

    SqlServer(String baseUrl, String systemDatabase) {
        this.baseUrl = baseUrl;
        this.systemDatabase = systemDatabase;
    }

    Database newDatabase(String clauses) {
        String name = "test" + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(baseUrl + systemDatabase, USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " " + clauses);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return new Database(baseUrl + name, USER, PASSWORD);
    }

    /** Writes a file that the server reads as it starts. */
    static String file(ServiceProcess process, String content) {
        try {
            return Files.writeString(process.directory().resolve("setup"), content)
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
