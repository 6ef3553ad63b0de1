package io.tarn.internal.jdbc;

import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.TarnException;
import io.tarn.testing.Postgres;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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

    @Test
    void errorsHoldNoPassword() {
        String url = options().get("uri");
        for (Map<String, String> wrong : List.of(
                Map.of("jdbc.password", "hunter2"),
                Map.of("uri", url + "?password=hunter2&connectTimeout=hunter2"),
                Map.of("uri", "jdbc:postgresql://127.0.0.1:x/db?password=hunter2"),
                Map.of("uri", "jdbc:oracle:u/hunter2@db"))) {
            assertThatThrownBy(() -> open(wrong))
                    .isInstanceOf(TarnException.class)
                    .hasNoCause()
                    .hasMessageNotContaining("hunter2");
        }
    }
}
