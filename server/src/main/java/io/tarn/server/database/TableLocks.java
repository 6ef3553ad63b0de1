package io.tarn.server.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps a table's commits apart from its rollbacks and replacements. Two commits are kept apart by storage as well. */
sealed interface TableLocks {
    <T> T holding(String tableId, Supplier<T> work);

    default void close() {}

    /** For the one server that a SQLite database has. */
    final class InProcess implements TableLocks {
        private final Object[] stripes =
                Stream.generate(Object::new).limit(4096).toArray();

        @Override
        public <T> T holding(String tableId, Supplier<T> work) {
            synchronized (stripes[Math.floorMod(tableId.hashCode(), stripes.length)]) {
                return work.get();
            }
        }
    }

    /** PostgreSQL's, which end with their holder. They have a pool of their own, so a holder can always get a connection to work with. */
    final class Advisory implements TableLocks {
        private final HikariDataSource pool;
        /** Requests for one busy table wait here, and so use one connection between them. */
        private final InProcess queue = new InProcess();

        Advisory(HikariDataSource pool) {
            this.pool = pool;
        }

        @Override
        public <T> T holding(String tableId, Supplier<T> work) {
            return queue.holding(tableId, () -> {
                try (Connection connection = pool.getConnection()) {
                    connection.setAutoCommit(false);
                    new ConnectionSql(connection)
                            .list(row -> true, "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", tableId);
                    return work.get();
                } catch (SQLException e) {
                    throw ConnectionSql.failure(e);
                }
            });
        }

        @Override
        public void close() {
            pool.close();
        }
    }
}
