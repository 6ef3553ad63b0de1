package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.catalog.Catalog;
import io.tarn.compat.Engine.Change;
import io.tarn.internal.catalog.SystemDatabase;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import io.tarn.testing.Database;
import io.tarn.testing.MariaDb;
import io.tarn.testing.Postgres;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.PropertyChange;
import org.apache.paimon.types.DataField;
import org.apache.paimon.utils.JsonSerdeUtil;
import org.apache.paimon.view.ViewImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paimon and Tarn share a catalog. */
final class CatalogAgreementTest {
    private static final RowType COLUMNS = RowType.of(Field.of(0, "k", DataTypes.INT), Field.of(1, "p", DataTypes.INT));
    private static final String QUERY = "SELECT 'é', \"x\"\nFROM t";
    private static final View VIEW = new View(COLUMNS, QUERY, Map.of("flink", "SELECT 1"), Map.of("a", "b"), "note");
    private static final TableDefinition PLAIN = TableDefinition.of(COLUMNS);
    private static final List<TableDefinition> DEFINITIONS = List.of(
            PLAIN,
            new TableDefinition(COLUMNS, List.of("k", "p"), List.of("p"), Map.of("bucket", "2"), "keyed"),
            new TableDefinition(COLUMNS, List.of("k"), List.of(), Map.of(), null),
            new TableDefinition(COLUMNS, List.of(), List.of("p"), Map.of("bucket", "2", "bucket-key", "k"), null));

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "sqlite, Paimon",
        "sqlite, Tarn",
        "postgresql, Paimon",
        "postgresql, Tarn",
        "latin1, Paimon",
        "utf8mb4, Tarn"
    })
    void eachUsesWhatTheOtherMadeThroughJdbc(String server, String first) throws Exception {
        Database database = switch (server) {
            case "sqlite" -> new Database("jdbc:sqlite:" + directory.resolve("catalog"), "", "");
            case "postgresql" -> Postgres.newDatabase();
            default -> MariaDb.newDatabase(server);
        };
        Map<String, String> options = options(database);
        if (first.equals("Tarn")) {
            new TarnEngine(directory, options).catalog().close();
        }
        PaimonEngine paimon = new PaimonEngine(directory, options);
        TarnEngine tarn = new TarnEngine(directory, options);
        try (var theirs = paimon.catalog();
                Catalog ours = tarn.catalog()) {
            theirs.createDatabase("one", false, Map.of("comment", "c", "old", "1"));
            ours.createDatabase("two", Map.of("comment", "c", "old", "1"));
            for (int i = 0; i < DEFINITIONS.size(); i++) {
                paimon.create(new TableName("one", "t" + i), DEFINITIONS.get(i));
                tarn.create(new TableName("two", "t" + i), DEFINITIONS.get(i));
            }
            theirs.createView(Identifier.create("one", "v"), paimonView(), false);
            ours.views().create(new TableName("two", "v"), VIEW);
            assertSameRows(database);
            assertThat(ours.listDatabases()).containsExactlyInAnyOrderElementsOf(theirs.listDatabases());
            assertThat(ours.views().view(new TableName("one", "v"))).isEqualTo(VIEW);
            assertThat(ours.views().find(new TableName("one", "V"))).isEmpty();
            assertThat(theirs.getView(Identifier.create("two", "v")))
                    .usingRecursiveComparison()
                    .ignoringFields("identifier")
                    .isEqualTo(paimonView());

            // From here on, each works in the other's database.
            ours.alterDatabase("one", Map.of("new", "2"), Set.of("old"));
            theirs.alterDatabase(
                    "two",
                    List.of(PropertyChange.setProperty("new", "2"), PropertyChange.removeProperty("old")),
                    false);
            ours.alterTable(new TableName("one", "t1"), new SchemaChange.SetOption("colour", "red"));
            paimon.alter(new TableName("two", "t1"), org.apache.paimon.schema.SchemaChange.setOption("colour", "red"));
            ours.renameTable(new TableName("one", "t0"), new TableName("one", "u"));
            theirs.renameTable(Identifier.create("two", "t0"), Identifier.create("two", "u"), false);
            ours.dropTable(new TableName("one", "t2"));
            theirs.dropTable(Identifier.create("two", "t2"), false);
            ours.views().alter(new TableName("one", "v"), List.of(new ViewChange.AddDialect("spark", "SELECT 2")));
            theirs.alterView(
                    Identifier.create("two", "v"),
                    List.of(org.apache.paimon.view.ViewChange.addDialect("spark", "SELECT 2")),
                    false);
            ours.views().rename(new TableName("one", "v"), new TableName("one", "w"));
            theirs.renameView(Identifier.create("two", "v"), Identifier.create("two", "w"), false);
            assertSameRows(database);

            for (String name : List.of("one", "two")) {
                assertThat(ours.databaseProperties(name))
                        .isEqualTo(theirs.getDatabase(name).options())
                        .containsEntry("new", "2");
                assertThat(ours.listTables(name))
                        .containsExactlyInAnyOrderElementsOf(theirs.listTables(name))
                        .hasSize(3);
                assertThat(ours.views().list(name))
                        .isEqualTo(theirs.listViews(name))
                        .containsExactly("w");
                TableName table = new TableName(name, "u");
                paimon.write(table, row(1));
                tarn.write(table, row(2));
                assertThat(tarn.read(table, Predicate.and()))
                        .containsExactlyInAnyOrderElementsOf(paimon.read(table, Predicate.and()))
                        .hasSize(2);
            }
        }
    }

    @Test
    void bothAppendAtOnceUnderTheSharedLock() throws Exception {
        Map<String, String> options = new HashMap<>(options(Postgres.newDatabase()));
        options.put("lock.enabled", "true");
        PaimonEngine paimon = new PaimonEngine(directory, options);
        TarnEngine tarn = new TarnEngine(directory, options);
        TableName name = TableName.parse("t");
        try (var theirs = paimon.catalog();
                Catalog ours = tarn.catalog()) {
            ours.createTable(name, PLAIN);
            assertThat(theirs.listTables(name.database())).containsExactly("t");
            RacingAppends.check(name, List.of(paimon, tarn), key -> List.of(key, 0));
        }
    }

    @Test
    void eachWaitsForTheLockThatTheOtherWouldTake() throws Exception {
        Database database = Postgres.newDatabase();
        Map<String, String> options = new HashMap<>(options(database));
        options.putAll(Map.of("lock.enabled", "true", "lock-acquire-timeout", "1 s"));
        PaimonEngine paimon = new PaimonEngine(directory, options);
        TarnEngine tarn = new TarnEngine(directory, options);
        TableName name = TableName.parse("t");
        try (var theirs = paimon.catalog();
                Catalog ours = tarn.catalog()) {
            ours.createTable(name, PLAIN.withOption("commit.max-retries", "0"));
            rows(
                    database,
                    "INSERT INTO paimon_distributed_locks (lock_id, expire_time_seconds) VALUES ('jdbc.default.t', 600) RETURNING lock_id");
            for (Engine engine : List.of(paimon, tarn)) {
                assertThatThrownBy(() -> engine.write(name, row(1))).hasStackTraceContaining("lock");
            }
            assertThat(theirs.getTable(Identifier.create("default", "t")).latestSnapshot())
                    .isEmpty();
        }
    }

    @Test
    void paimonsFilesystemCatalogOverlooksViewsAndProperties() throws Exception {
        PaimonEngine paimon = new PaimonEngine(directory);
        try (var theirs = paimon.catalog();
                Catalog ours = new TarnEngine(directory).catalog()) {
            ours.createDatabase("d", Map.of("comment", "c"));
            ours.views().create(new TableName("d", "v"), VIEW);
            paimon.create(new TableName("d", "t"), DEFINITIONS.get(1));
            paimon.write(new TableName("d", "t"), row(1));
            assertThat(theirs.listDatabases()).containsExactlyInAnyOrder("d", "default");
            assertThat(theirs.listTables("d")).containsExactly("t");
            for (String table : SystemDatabase.TABLES) {
                assertThat(ours.table("sys." + table).schema().columns().names())
                        .isEqualTo(theirs.getTable(Identifier.create("sys", table))
                                .rowType()
                                .getFieldNames());
            }
            theirs.dropTable(Identifier.create("d", "t"), false);
            assertThat(ours.views().view(new TableName("d", "v"))).isEqualTo(VIEW);
            theirs.dropDatabase("d", false, false);
            assertThat(ours.listDatabases()).containsExactly("default");
        }
    }

    /** Paimon takes no address that starts with jdbc:mariadb. */
    private static Map<String, String> options(Database database) {
        return Map.of(
                "metastore",
                "jdbc",
                "uri",
                database.url().replace("jdbc:mariadb", "jdbc:mysql"),
                "jdbc.user",
                database.user(),
                "jdbc.password",
                database.password());
    }

    private static ViewImpl paimonView() {
        List<DataField> fields = COLUMNS.fields().stream()
                .map(field -> new DataField(field.id(), field.name(), PaimonTypes.of(field.type())))
                .toList();
        return new ViewImpl(
                Identifier.create("one", "v"), fields, QUERY, VIEW.dialects(), VIEW.comment(), VIEW.options());
    }

    private static List<Change> row(int key) {
        return Change.inserts(List.of(List.of(key, 0)));
    }

    /** The two databases have the same rows, but for their names and the layout of a view's JSON. */
    private static void assertSameRows(Database database) throws SQLException {
        for (String table :
                List.of("paimon_tables", "paimon_database_properties", "paimon_table_properties", "paimon_views")) {
            String query = "SELECT * FROM " + table + " WHERE database_name = ";
            assertThat(rows(database, query + "'two'"))
                    .as(table)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(rows(database, query + "'one'"));
        }
    }

    private static List<List<Object>> rows(Database database, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url(), database.user(), database.password());
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    String text = result.getString(i).replaceAll("\\b(one|two)\\b", "db");
                    row.add(text.startsWith("{") ? JsonSerdeUtil.fromJson(text, Map.class) : text);
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
