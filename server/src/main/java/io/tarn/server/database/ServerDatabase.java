package io.tarn.server.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.jdbc.UrlSecrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.jspecify.annotations.Nullable;

/** The database that holds names, grants and the audit log. Thread-safe. Each statement outside a transaction commits by itself. */
public final class ServerDatabase implements Sql, AutoCloseable {
    private static final int CONNECTIONS = 16;
    private static final long WAIT_MILLIS = 10_000;

    private final HikariDataSource pool;
    private final TableLocks tableLocks;
    private final GroupCommit groups = new GroupCommit(this);
    /** The pool serves whoever asks at the right moment, which makes some requests wait many times longer than others. */
    private final Semaphore readTurns = new Semaphore(CONNECTIONS, true);
    /** SQLite has one writer at a time, and those who wait for it inside SQLite sleep far too long. */
    private final @Nullable ReentrantLock writeTurn;

    private ServerDatabase(HikariDataSource pool, TableLocks tableLocks, @Nullable ReentrantLock writeTurn) {
        this.pool = pool;
        this.tableLocks = tableLocks;
        this.writeTurn = writeTurn;
    }

    /** Connects, and brings the schema up to date. One that a newer Tarn has migrated is refused. */
    public static ServerDatabase open(String url, @Nullable String password) {
        boolean isSqlite = url.startsWith("jdbc:sqlite:");
        if (!isSqlite && !url.startsWith("jdbc:postgresql:")) {
            throw TarnException.invalidArgument(
                    "The server's database must be a jdbc:postgresql: or jdbc:sqlite: address.");
        }
        HikariDataSource pool = pool(url, password, isSqlite);
        try {
            Flyway.configure(ServerDatabase.class.getClassLoader())
                    .dataSource(pool)
                    .locations("classpath:io/tarn/server/migrations")
                    .placeholders(
                            isSqlite
                                    ? Map.of("name", "TEXT", "serial", "INTEGER")
                                    : Map.of("name", "TEXT COLLATE \"C\"", "serial", "BIGSERIAL"))
                    .table("tarn_migrations")
                    .ignoreMigrationPatterns("*:pending")
                    .load()
                    .migrate();
            return isSqlite
                    ? new ServerDatabase(pool, new TableLocks.InProcess(), new ReentrantLock(true))
                    : new ServerDatabase(pool, new TableLocks.Advisory(pool(url, password, false)), null);
        } catch (FlywayValidateException e) {
            pool.close();
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "The server's database was set up or migrated by a newer or different version of Tarn. Run that version, or restore a backup.",
                    e);
        } catch (FlywayException e) {
            pool.close();
            throw unusable(url, e);
        }
    }

    private static HikariDataSource pool(String url, @Nullable String password, boolean isSqlite) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setPassword(password);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT_MILLIS);
        if (isSqlite) {
            Map.of(
                            "journal_mode",
                            "WAL",
                            "synchronous",
                            "FULL",
                            "foreign_keys",
                            "true",
                            "transaction_mode",
                            "IMMEDIATE",
                            "busy_timeout",
                            String.valueOf(WAIT_MILLIS))
                    .forEach(config::addDataSourceProperty);
            // Each connection would otherwise read pages into a small cache of its own.
            config.addDataSourceProperty("mmap_size", String.valueOf(1 << 30));
        } else {
            // A server that stalls or vanishes must not keep a table locked, and details would quote rows.
            config.setConnectionInitSql("SET idle_in_transaction_session_timeout = '30s'");
            config.addDataSourceProperty("logServerErrorDetail", "false");
        }
        try {
            return new HikariDataSource(config);
        } catch (RuntimeException e) {
            throw unusable(url, e);
        }
    }

    /** Without the cause, which may quote the address and a password in it. */
    private static TarnException unusable(String url, RuntimeException cause) {
        return new TarnException(
                ErrorCode.STORAGE,
                "Cannot use the server's database: " + new UrlSecrets(url).hideIn(String.valueOf(cause.getMessage())));
    }

    @Override
    public <T> List<T> list(Function<Row, T> mapper, String text, @Nullable Object... values) {
        readTurns.acquireUninterruptibly();
        try (Connection connection = pool.getConnection()) {
            return new ConnectionSql(connection).list(mapper, text, values);
        } catch (SQLException e) {
            throw ConnectionSql.failure(e);
        } finally {
            readTurns.release();
        }
    }

    @Override
    public int update(String text, @Nullable Object... values) {
        return write(true, sql -> sql.update(text, values));
    }

    /** The work must use the {@link Sql} that it is given, and touch no storage. */
    public <T> T transaction(Function<Sql, T> work) {
        return write(false, work);
    }

    /** For the small writes that every commit makes. Like a transaction, but shared with other requests, and perhaps run twice. */
    public void updateWithOthers(Consumer<Sql> work) {
        groups.run(work);
    }

    /** Runs work that may touch storage while no server runs other such work on the table. */
    public <T> T withTableLocked(String tableId, Supplier<T> work) {
        return tableLocks.holding(tableId, work);
    }

    private <T> T write(boolean autoCommit, Function<Sql, T> work) {
        if (writeTurn != null) {
            writeTurn.lock();
        }
        // The pool rolls back what a connection leaves unfinished.
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(autoCommit);
            T result = work.apply(new ConnectionSql(connection));
            connection.setAutoCommit(true);
            return result;
        } catch (SQLException e) {
            throw ConnectionSql.failure(e);
        } finally {
            if (writeTurn != null) {
                writeTurn.unlock();
            }
        }
    }

    @Override
    public void close() {
        tableLocks.close();
        pool.close();
    }
}
