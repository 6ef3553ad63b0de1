package io.tarn.flink;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.operation.History;
import io.tarn.testing.ManualPage;
import io.tarn.testing.flink.Session;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.junit.jupiter.api.Test;

final class ManualTest extends OnCluster {
    /** Some of the guide's queries are endless, so queries are only planned. */
    @Test
    void theGuidesStatementsRun() {
        sql("CREATE TABLE customers (id INT PRIMARY KEY NOT ENFORCED, name STRING)");
        sql("CREATE DATABASE shop");
        for (String orders : List.of("orders", "shop.orders")) {
            sql("CREATE TABLE " + orders
                    + " (id INT, customer INT, region STRING, proc_time AS PROCTIME()) PARTITIONED BY (region)");
            write(orders, row(1, 1, "north"));
            History.of(catalog.table(orders)).createTag("v1");
        }

        for (ManualPage.Example example : ManualPage.read("docs/flink.md").examples("sql")) {
            // A tag can be read only in a batch.
            RuntimeExecutionMode mode = example.code().contains("scan.tag-name")
                    ? RuntimeExecutionMode.BATCH
                    : RuntimeExecutionMode.STREAMING;
            Session session = example.code().contains("CREATE CATALOG") ? new Session(mode) : newSession(mode);
            for (String written : example.statements()) {
                String statement = written.replace("s3://lake/warehouse", warehouse());
                assertThat(statement).doesNotContain("://");
                session.run(statement.matches("(?s)(SELECT|INSERT) .*") ? "EXPLAIN " + statement : statement);
            }
        }

        assertThat(catalog.table("counts").schema().primaryKey()).containsExactly("word");
    }
}
