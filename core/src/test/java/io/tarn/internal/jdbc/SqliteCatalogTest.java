package io.tarn.internal.jdbc;

import java.util.Map;

final class SqliteCatalogTest extends JdbcCatalogContract {
    @Override
    Map<String, String> connection() {
        return Map.of("uri", "jdbc:sqlite:" + directory.resolve("catalog.db"));
    }

    @Override
    String secondsAgo(int seconds) {
        return "datetime('now', '" + -seconds + " seconds')";
    }
}
