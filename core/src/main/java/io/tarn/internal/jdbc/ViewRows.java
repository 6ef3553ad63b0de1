package io.tarn.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.catalog.ViewStore;
import io.tarn.internal.jdbc.Database.Sql;
import io.tarn.internal.schema.ViewJson;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import java.util.List;
import java.util.Optional;

/** Views, in {@code paimon_views}. Names are compared again here, because the database may ignore letter case. */
record ViewRows(Database database, String catalogKey) implements ViewStore {
    private static final String OF_VIEW = " WHERE catalog_key = ? AND database_name = ? AND view_name = ?";

    @Override
    public List<String> list(String databaseName) {
        return database
                .query(
                        "SELECT view_name, database_name FROM paimon_views WHERE catalog_key = ? AND database_name = ?",
                        catalogKey,
                        databaseName)
                .stream()
                .filter(row -> row.get(1).equals(databaseName))
                .map(row -> row.get(0))
                .toList();
    }

    @Override
    public Optional<View> find(TableName name) {
        return database
                .query(
                        "SELECT view_schema, database_name, view_name FROM paimon_views" + OF_VIEW,
                        catalogKey,
                        name.database(),
                        name.table())
                .stream()
                .filter(row -> name.equals(new TableName(row.get(1), row.get(2))))
                .findFirst()
                .map(row -> ViewJson.read(name, row.get(0).getBytes(UTF_8)));
    }

    @Override
    public boolean create(TableName name, View view) {
        return database.change(List.of(Sql.of(
                "INSERT INTO paimon_views (catalog_key, database_name, view_name, view_schema) VALUES (?, ?, ?, ?)",
                catalogKey,
                name.database(),
                name.table(),
                text(view))));
    }

    @Override
    public void replace(TableName name, View view) {
        database.update(
                "UPDATE paimon_views SET view_schema = ?" + OF_VIEW,
                text(view),
                catalogKey,
                name.database(),
                name.table());
    }

    @Override
    public boolean rename(TableName name, TableName newName) {
        return database.change(List.of(Sql.of(
                "UPDATE paimon_views SET database_name = ?, view_name = ?" + OF_VIEW,
                newName.database(),
                newName.table(),
                catalogKey,
                name.database(),
                name.table())));
    }

    @Override
    public void drop(TableName name) {
        database.update("DELETE FROM paimon_views" + OF_VIEW, catalogKey, name.database(), name.table());
    }

    private static String text(View view) {
        return new String(ViewJson.write(view), UTF_8);
    }
}
