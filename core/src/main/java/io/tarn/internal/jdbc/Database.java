package io.tarn.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Runs statements on pooled connections. Thread-safe; nobody waits for a connection, so a lease can always be renewed. */
final class Database implements AutoCloseable {
    private static final int VALIDATION_SECONDS = 5;
    private static final int MAX_DEADLOCKS = 10;
    private static final String DEADLOCK_STATE = "40";

    private final Connector connector;
    private final BlockingQueue<Connection> idle;
    private volatile boolean closed;

    /** A statement and the values of its question marks. */
    record Sql(String text, List<Object> values) {
        static Sql of(String text, Object... values) {
            return new Sql(text, List.of(values));
        }
    }

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    Database(Connector connector, int idleCount) {
        this.connector = connector;
        idle = new ArrayBlockingQueue<>(idleCount);
    }

    Dialect dialect() {
        return connector.dialect;
    }

    /** The rows of a query as text, with the empty string for NULL. */
    List<List<String>> query(String text, Object... values) {
        return run(connection -> {
            try (PreparedStatement statement = prepare(connection, Sql.of(text, values));
                    ResultSet result = statement.executeQuery()) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(Objects.requireNonNullElse(result.getString(i), ""));
                    }
                    rows.add(row);
                }
                return rows;
            }
        });
    }

    boolean hasTable(String table) {
        return run(connection -> {
            try (ResultSet found =
                    connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), table, null)) {
                return found.next();
            }
        });
    }

    /** Returns how many rows it matched. */
    int update(String text, Object... values) {
        return run(connection -> execute(connection, Sql.of(text, values)));
    }

    /** Runs statements in one transaction. Returns false, with nothing changed, if one would have repeated a key. */
    boolean change(List<Sql> statements) {
        return run(connection -> {
            // A lone statement holds no row while this process may be stalled.
            connection.setAutoCommit(statements.size() == 1);
            try {
                for (Sql statement : statements) {
                    execute(connection, statement);
                }
                return true;
            } catch (SQLException e) {
                if (!dialect().isDuplicate(e)) {
                    throw e;
                }
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                }
                return false;
            }
        });
    }

    private <T> T run(Work<T> work) {
        for (int deadlocks = 0; ; deadlocks++) {
            Connection connection = null;
            try {
                connection = borrow();
                T result = work.on(connection);
                if (!connection.getAutoCommit()) {
                    connection.commit();
                    connection.setAutoCommit(true);
                }
                if (!closed && idle.offer(connection)) {
                    connection = null;
                }
                return result;
            } catch (SQLException e) {
                if (deadlocks == MAX_DEADLOCKS
                        || !String.valueOf(e.getSQLState()).startsWith(DEADLOCK_STATE)) {
                    throw connector.failure(e);
                }
            } finally {
                discard(connection);
            }
        }
    }

    /** A server may have dropped a connection while it was idle. */
    private Connection borrow() throws SQLException {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            if (connection.isValid(VALIDATION_SECONDS)) {
                return connection;
            }
            discard(connection);
        }
        return connector.connect();
    }

    private static int execute(Connection connection, Sql sql) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql)) {
            return statement.executeUpdate();
        }
    }

    private static PreparedStatement prepare(Connection connection, Sql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        for (int i = 0; i < sql.values().size(); i++) {
            statement.setObject(i + 1, sql.values().get(i));
        }
        return statement;
    }

    /** Closing rolls back what is unfinished. */
    private static void discard(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            // It is broken already.
        }
    }

    @Override
    public void close() {
        closed = true;
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            discard(connection);
        }
    }
}
