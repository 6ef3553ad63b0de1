package io.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ServedTableTest extends SparkFixture {
    @Test
    void noStatementHoldsOffCompactionOnceItHasEnded(@TempDir Path directory) {
        try (TestServer server = TestServer.start(directory);
                Catalog served = Tarn.catalog(server.clientOptions())) {
            SPARK.conf().set("spark.sql.catalog.served", TarnCatalog.class.getName());
            server.clientOptions().forEach((key, value) -> SPARK.conf().set("spark.sql.catalog.served." + key, value));
            sql(
                    "CREATE DATABASE served.db",
                    "CREATE TABLE served.db.t (k INT, p INT) PARTITIONED BY (p)",
                    "INSERT INTO served.db.t VALUES (1, 1), (2, 2)");

            for (String statement : new String[] {
                "UPDATE served.db.t SET k = 3 WHERE k = 1",
                "DELETE FROM served.db.t WHERE p = 2",
                "INSERT INTO served.db.t SELECT max(k) + 1, 1 FROM served.db.t",
                "DELETE FROM served.db.t WHERE k = 3"
            }) {
                sql(statement);
                assertThat(Path.of(served.table("db.t").location().path(), "hold"))
                        .as(statement)
                        .isEmptyDirectory();
            }
            assertThat(rows("SELECT * FROM served.db.t")).containsExactly("4|1");
        }
    }
}
