package io.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.ManualPage;
import io.tarn.testing.spark.SqlScript;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

final class ManualTest extends SparkFixture {
    @Test
    void theGuidesStatementsRun() {
        // The guide changes the session's database and settings.
        SparkSession session = SPARK.newSession();
        String later = LocalDate.now(ZoneOffset.UTC).plusDays(2).toString();
        List<ManualPage.Example> examples = ManualPage.read("docs/spark.md").examples("sql");

        examples.stream()
                .flatMap(example -> example.statements().stream())
                .forEach(statement ->
                        session.sql(statement.replace("2026-01-31", later)).collectAsList());

        assertThat(SqlScript.rows(session.sql("SELECT * FROM orders"))).containsExactly("1|new|2026-01-05");
        assertThat(rows("SELECT * FROM lake.default.orders")).containsExactly("1|paid|2026-01-05");
    }
}
