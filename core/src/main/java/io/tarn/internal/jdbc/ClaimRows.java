package io.tarn.internal.jdbc;

import io.tarn.internal.catalog.SnapshotClaims;
import io.tarn.internal.jdbc.Database.Sql;
import java.util.List;

/** Claims as rows of a table of Tarn's own, which is created when the first is needed. */
final class ClaimRows implements SnapshotClaims {
    private final Database database;
    private volatile boolean hasTable;

    ClaimRows(Database database) {
        this.database = database;
    }

    @Override
    public String claim(String key, String content) {
        if (!hasTable) {
            CatalogTables.ensureClaims(database);
            hasTable = true;
        }
        while (!database.change(
                List.of(Sql.of("INSERT INTO tarn_claims (claim_key, content) VALUES (?, ?)", key, content)))) {
            List<List<String>> rows = database.query("SELECT content FROM tarn_claims WHERE claim_key = ?", key);
            if (!rows.isEmpty()) {
                return rows.get(0).get(0);
            }
        }
        return content;
    }

    @Override
    public void release(String key, String content) {
        database.update("DELETE FROM tarn_claims WHERE claim_key = ? AND content = ?", key, content);
    }
}
