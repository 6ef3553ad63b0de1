package io.tarn.internal.jdbc;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableName;
import io.tarn.testing.MariaDb;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class MariaDbCatalogTest extends JdbcCatalogContract {
    @Override
    Map<String, String> connection() {
        return connection(MariaDb.newDatabase("utf8mb4"));
    }

    @Override
    String secondsAgo(int seconds) {
        return "NOW() - INTERVAL " + seconds + " SECOND";
    }

    @Test
    void tablesThatIgnoreLetterCaseNeverMixUpTwoNames() {
        TableName upper = TableName.parse("T");
        try (Database database = database()) {
            database.update("ALTER TABLE paimon_tables CONVERT TO CHARACTER SET latin1");
            database.update("ALTER TABLE paimon_table_properties CONVERT TO CHARACTER SET latin1");
        }
        catalog.createTable(NAME, keyValue());

        assertFails(ErrorCode.NOT_FOUND, () -> catalog.dropTable(upper), "no table");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createTable(upper, keyValue()), "cannot tell");
        assertThat(catalog.listTables("default")).containsExactly("t");
    }
}
