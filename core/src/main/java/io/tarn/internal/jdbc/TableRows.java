package io.tarn.internal.jdbc;

import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.jdbc.Database.Sql;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The rows that register tables. A row and a directory cannot change in one step, so a row is marked <i>unsettled</i>
 * while its directory changes. It then counts only if the directory holds a table, and a crash leaves no half.
 */
record TableRows(Database database, String catalogKey, Copy copy) {
    private static final String UNSETTLED = "tarn.unsettled";
    private static final String OF_TABLE = " WHERE catalog_key = ? AND database_name = ? AND table_name = ?";
    private static final String SELECT =
            "SELECT t.database_name, t.table_name, p.property_key FROM paimon_tables t LEFT JOIN paimon_table_properties p"
                    + " ON p.catalog_key = t.catalog_key AND p.database_name = t.database_name AND p.table_name = t.table_name AND p.property_key = '"
                    + UNSETTLED
                    + "' WHERE t.catalog_key = ? AND t.database_name = ?";

    /** What is copied from a table's schema, for others to read. */
    enum Copy {
        OPTIONS,
        NOTHING
    }

    record Row(TableName name, boolean settled) {
        private static Row of(List<String> values) {
            return new Row(
                    new TableName(values.get(0), values.get(1)), values.get(2).isEmpty());
        }
    }

    /** Names are compared again here, because the database may ignore letter case and the warehouse does not. */
    List<Row> list(String databaseName) {
        return database.query(SELECT, catalogKey, databaseName).stream()
                .map(Row::of)
                .filter(row -> row.name().database().equals(databaseName))
                .toList();
    }

    /** The row that the database takes for this name, which may be spelled otherwise. */
    Optional<Row> findAlike(TableName name) {
        return database.query(SELECT + " AND t.table_name = ?", catalogKey, name.database(), name.table()).stream()
                .map(Row::of)
                .findFirst();
    }

    void unsettle(TableName name) {
        write(name, Map.of(UNSETTLED, "true"));
    }

    void settle(TableName name, TableSchema schema) {
        write(name, copy == Copy.OPTIONS ? CatalogOptions.copiedProperties(schema) : Map.of());
    }

    void delete(TableName name) {
        database.change(deletions(name));
    }

    private void write(TableName name, Map<String, String> properties) {
        List<Sql> statements = new ArrayList<>(deletions(name));
        statements.add(Sql.of(
                "INSERT INTO paimon_tables (catalog_key, database_name, table_name) VALUES (?, ?, ?)",
                catalogKey,
                name.database(),
                name.table()));
        // Nobody reads the copy back, so an option that the columns cannot hold is left out of it.
        Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        properties.forEach((key, value) -> {
            if (CatalogTables.fits(key, value) && keys.add(key)) {
                statements.add(Sql.of(
                        "INSERT INTO paimon_table_properties (catalog_key, database_name, table_name, property_key, property_value) VALUES (?, ?, ?, ?, ?)",
                        catalogKey,
                        name.database(),
                        name.table(),
                        key,
                        value));
            }
        });
        if (!database.change(statements)) {
            throw CatalogErrors.taken("table", name);
        }
    }

    private List<Sql> deletions(TableName name) {
        return Stream.of("paimon_tables", "paimon_table_properties")
                .map(table -> Sql.of("DELETE FROM " + table + OF_TABLE, catalogKey, name.database(), name.table()))
                .toList();
    }
}
