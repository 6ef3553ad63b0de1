package io.tarn.internal.jdbc;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.jdbc.Database.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Databases. One exists while a property, a table or a view names it. */
record DatabaseRows(Database database, String catalogKey) {
    private static final String EXISTS = "exists";
    private static final String OF_DATABASE = " WHERE catalog_key = ? AND database_name = ?";
    private static final List<String> NAMING_TABLES =
            List.of("paimon_database_properties", "paimon_tables", "paimon_views");

    List<String> list() {
        return NAMING_TABLES.stream()
                .flatMap(
                        table -> database
                                .query(
                                        "SELECT DISTINCT database_name FROM " + table + " WHERE catalog_key = ?",
                                        catalogKey)
                                .stream())
                .map(row -> row.get(0))
                .distinct()
                .toList();
    }

    Optional<Map<String, String>> find(String name) {
        Map<String, String> properties = new LinkedHashMap<>();
        database
                .query(
                        "SELECT database_name, property_key, property_value FROM paimon_database_properties"
                                + OF_DATABASE,
                        catalogKey,
                        name)
                .stream()
                .filter(row -> row.get(0).equals(name))
                .forEach(row -> properties.put(row.get(1), row.get(2)));
        boolean exists = !properties.isEmpty() || list().contains(name);
        properties.remove(EXISTS);
        return exists ? Optional.of(properties) : Optional.empty();
    }

    boolean create(String name, Map<String, String> properties) {
        return find(name).isEmpty() && database.change(insertions(name, properties));
    }

    void alter(String name, Map<String, String> updates, Set<String> removals) {
        List<Sql> statements = new ArrayList<>();
        Stream.of(removals, updates.keySet(), Set.of(EXISTS))
                .flatMap(Set::stream)
                .forEach(key -> statements.add(Sql.of(
                        "DELETE FROM paimon_database_properties" + OF_DATABASE + " AND property_key = ?",
                        catalogKey,
                        name,
                        key)));
        statements.addAll(insertions(name, updates));
        if (!database.change(statements)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Nothing was changed: the database " + name + " was altered meanwhile. Try again.");
        }
    }

    void delete(String name) {
        database.update("DELETE FROM paimon_database_properties" + OF_DATABASE, catalogKey, name);
    }

    private List<Sql> insertions(String name, Map<String, String> properties) {
        Map<String, String> all = new LinkedHashMap<>(properties);
        all.put(EXISTS, "true");
        List<Sql> statements = new ArrayList<>();
        all.forEach((key, value) -> {
            if (!CatalogTables.fits(key, value)) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The property '" + key + "' of the database " + name
                                + " is too long. A JDBC catalog holds keys of " + CatalogTables.MAX_KEY_LENGTH
                                + " characters and values of " + CatalogTables.MAX_VALUE_LENGTH + ".");
            }
            statements.add(Sql.of(
                    "INSERT INTO paimon_database_properties (catalog_key, database_name, property_key, property_value) VALUES (?, ?, ?, ?)",
                    catalogKey,
                    name,
                    key,
                    value));
        });
        return statements;
    }
}
