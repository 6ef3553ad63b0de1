package io.tarn.sql.engine;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.sql.parse.Quotes;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBConnection;

/** An in-memory DuckDB database for one query, with a private directory to spill to. */
final class Engine implements AutoCloseable {
    private final Path spillDirectory;
    private final DuckDBConnection connection;

    Engine() throws SQLException {
        try {
            spillDirectory = Files.createTempDirectory("tarn-sql-");
        } catch (IOException e) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot create a temporary directory: " + e + ".", e);
        }
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");

        settings.put("threads", String.valueOf(Workers.shared().parallelism()));
        // DuckDB makes this directory when it first spills, and removes it when it closes.
        settings.put("temp_directory", spillDirectory.resolve("spill").toString());
        try {
            connection = (DuckDBConnection) new org.duckdb.DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException | RuntimeException | Error e) {
            removeSpillDirectory();
            throw e;
        }
        execute("SET errors_as_json = true; SET TimeZone = 'UTC'; SET Calendar = 'gregorian'");
    }

    DuckDBConnection connection() {
        return connection;
    }

    /** The statement is closed with the engine. */
    PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    void streamResults(boolean streaming) throws SQLException {
        execute("SET jdbc_stream_results = " + streaming);
    }

    void execute(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            statement.execute();
        }
    }

    /** The last value of the first row. */
    String text(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql);
                ResultSet rows = statement.executeQuery()) {
            rows.next();
            return rows.getString(rows.getMetaData().getColumnCount());
        }
    }

    void disableOptimizers(Collection<String> names) throws SQLException {
        execute("SET disabled_optimizers = " + Quotes.text(String.join(",", names)));
    }

    /**
     * Makes the running statement fail. For any thread. The driver's public {@code cancel} does nothing once rows are
     * streaming, so this calls the method behind it, under the lock that it demands.
     */
    void interrupt() {
        try {
            Method interrupt = DuckDBConnection.class.getDeclaredMethod("interrupt");
            Field lockField = DuckDBConnection.class.getDeclaredField("connRefLock");
            interrupt.setAccessible(true);
            lockField.setAccessible(true);
            Lock lock = (Lock) lockField.get(connection);
            lock.lock();
            try {
                interrupt.invoke(connection);
            } finally {
                lock.unlock();
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This DuckDB driver cannot be interrupted", e);
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            connection.close();
        } finally {
            removeSpillDirectory();
        }
    }

    private void removeSpillDirectory() {
        try {
            Files.delete(spillDirectory);
        } catch (IOException leftOver) {
            // The query's outcome matters more than a directory that the system clears anyway.
        }
    }
}
