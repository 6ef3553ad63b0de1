package io.tarn.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class ServedTableTest extends OnCluster {
    @Test
    void aStatementHoldsOffCompactionFromItsPlanningToItsEnd() throws InterruptedException {
        try (TestServer server = TestServer.start(directory.resolve("server"));
                Catalog served = Tarn.catalog(server.clientOptions())) {
            sql(server.clientOptions().entrySet().stream()
                    .map(option -> "'" + option.getKey() + "' = '" + option.getValue() + "'")
                    .collect(Collectors.joining(", ", "CREATE CATALOG served WITH ('type' = 'tarn', ", ")")));
            sql("USE CATALOG served");
            sql("CREATE TABLE t (k INT, v INT)");
            sql("INSERT INTO t VALUES (1, 1), (2, 2)");
            Path holds = Path.of(served.table("t").location().path(), "hold");

            sql("UPDATE t SET v = 0 WHERE k = 1");
            sql("DELETE FROM t WHERE k = 2");

            assertThat(sql("SELECT * FROM t")).containsExactly("+I[1, 0]");
            until(() -> holds.toFile().list().length == 0);
            batch().tables().explainSql("UPDATE t SET v = 1");
            assertThat(holds).isNotEmptyDirectory();
        }
    }
}
