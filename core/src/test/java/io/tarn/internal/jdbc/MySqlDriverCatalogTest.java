package io.tarn.internal.jdbc;

import io.tarn.testing.MariaDb;
import java.util.HashMap;
import java.util.Map;

/** MySQL's own driver, on a database whose default is latin1. */
final class MySqlDriverCatalogTest extends JdbcCatalogContract {
    @Override
    Map<String, String> connection() {
        Map<String, String> options = new HashMap<>(connection(MariaDb.newDatabase("latin1")));
        options.put("uri", options.get("uri").replace("jdbc:mariadb:", "jdbc:mysql:"));
        return options;
    }

    @Override
    String secondsAgo(int seconds) {
        return "NOW() - INTERVAL " + seconds + " SECOND";
    }
}
