package io.tarn.internal.jdbc;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.schema.TableName;
import io.tarn.testing.Postgres;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PostgresCatalogTest extends JdbcCatalogContract {
    @Override
    Map<String, String> connection() {
        return connection(Postgres.newDatabase());
    }

    @Override
    String secondsAgo(int seconds) {
        return "LOCALTIMESTAMP - INTERVAL '" + seconds + " seconds'";
    }

    @Test
    void worksAfterTheServerDropsItsIdleConnections() {
        catalog.createTable(NAME, keyValue());
        try (Database database = database()) {
            assertThat(
                            database.query(
                                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"))
                    .isNotEmpty();
        }
        assertThat(catalog.listTables("default")).containsExactly("t");
    }

    @ParameterizedTest
    @ValueSource(ints = {-8 * 3600, 5 * 3600 + 2700})
    void aLockFromAnotherTimeZoneLastsAsLongAsItSays(int offsetSeconds) {
        catalog.createTable(NAME, keyValue());
        try (Database database = database()) {
            JdbcLocks locks = locks(database, JdbcLocks.LEASE);
            String paimons =
                    "INSERT INTO paimon_distributed_locks (lock_id, expire_time_seconds) VALUES ('jdbc.default.t', 480)";
            database.update(paimons);
            ageLocks(database, offsetSeconds);
            assertFails(ErrorCode.COMMIT_CONFLICT, () -> locks.acquire(NAME), "lock");
            ageLocks(database, offsetSeconds + 482);
            locks.acquire(NAME).close();

            // Where its age is in doubt, a lock is over once it has not changed for a lease.
            database.update(paimons);
            ageLocks(database, offsetSeconds);
            new JdbcLocks(
                            database,
                            "jdbc",
                            255,
                            LockOptions.of(Map.of("lock-acquire-timeout", "1 min")),
                            Duration.ofSeconds(1))
                    .acquire(NAME)
                    .close();
        }
    }

    @Test
    void aUserWhoMayNotCreateTablesUsesThoseThatExistAndIsToldOfOneThatIsMissing() {
        catalog.createTable(NAME, keyValue());
        Map<String, String> limited = Map.of("jdbc.user", "limited", "jdbc.password", "limited-password");
        try (Database database = database()) {
            database.update("CREATE ROLE limited LOGIN PASSWORD 'limited-password'");
            database.update("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
            database.update("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO limited");
            try (Catalog asLimited = open(limited)) {
                asLimited.createTable(TableName.parse("second"), keyValue());
                assertThat(asLimited.listTables("default")).containsExactly("second", "t");
            }

            database.update("DROP TABLE paimon_views");
            assertThatThrownBy(() -> open(limited))
                    .isInstanceOf(TarnException.class)
                    .hasMessageContainingAll("Cannot create paimon_views", "permission denied");
        }
    }

    @Test
    void errorsHoldNoPassword() {
        String url = options().get("uri");
        for (Map<String, String> wrong : List.of(
                Map.of("jdbc.password", "hunter2"),
                Map.of("uri", url + "?password=hunter2&connectTimeout=hunter2"),
                Map.of("uri", "jdbc:postgresql://127.0.0.1:x/db?password=hunter2"),
                Map.of("uri", "jdbc:mariadb://127.0.0.1:a@hunter2@127.0.0.1/db"),
                Map.of("uri", "jdbc:oracle:u/hunter2@db"))) {
            assertThatThrownBy(() -> open(wrong))
                    .isInstanceOf(TarnException.class)
                    .hasNoCause()
                    .hasMessageNotContaining("hunter2");
        }
    }
}
