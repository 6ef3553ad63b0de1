package io.tarn.server;

import static io.tarn.server.MaintainedServer.files;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.json.Json;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.server.http.Listener;
import io.tarn.table.Table;
import io.tarn.testing.Database;
import io.tarn.testing.Postgres;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What maintenance keeps in the server's database, on both kinds of it. */
@ParameterizedClass
@ValueSource(strings = {"sqlite", "postgresql"})
final class SharedMaintenanceTest {
    private final boolean isSqlite;

    @TempDir
    Path directory;

    private String url;
    private String password;

    SharedMaintenanceTest(String kind) {
        isSqlite = kind.equals("sqlite");
    }

    @BeforeEach
    void createDatabase() {
        Database postgres = isSqlite ? null : Postgres.newDatabase();
        url = isSqlite ? "jdbc:sqlite:" + directory.resolve("shared.db") : postgres.url() + "?user=" + postgres.user();
        password = isSqlite ? null : postgres.password();
    }

    private MaintainedServer start(String name) {
        return new MaintainedServer(new ServerSettings(
                Listener.plain("127.0.0.1", 0),
                directory.resolve(name),
                url,
                password,
                TestServer.localCatalog(directory),
                TestServer.ADMIN_TOKEN,
                null,
                ServerSettings.DEFAULT_REQUESTS_PER_SECOND,
                TestServer.MAINTENANCE_ON_DEMAND));
    }

    @Test
    void serversShareTablesByLeases() {
        try (MaintainedServer first = start("first");
                MaintainedServer second = start("second")) {
            Table worst = first.create("worst", 5);
            Table other = first.create("other", 3);
            List<Integer> seen = new ArrayList<>();
            first.duringCompaction(() -> {
                second.maintain();
                seen.addAll(List.of(files(worst), files(other)));
            });
            first.maintain();
            assertThat(seen).containsExactly(5, 1);
            assertThat(files(worst)).isOne();
            assertThat(first.server.admin().get("/metrics").text()).contains("tarn_maintenance_visits_total 1.0");

            // The first server freezes for longer than its lease.
            MaintainedServer.fill(worst, 3);
            first.duringCompaction(() -> {
                second.maintainAfter(Duration.ofMinutes(2));
                seen.add(files(worst));
            });
            first.maintain();
            assertThat(seen).containsExactly(5, 1, 1);
            assertThat(first.outcomes("worst"))
                    .filteredOn(outcome -> outcome.startsWith("COMPACT"))
                    .containsExactly("COMPACT DONE", "COMPACT DONE");
            assertThat(Warehouses.faultsOf(worst)).isEmpty();
            assertThat(first.costOfRoundAfter(Duration.ofMinutes(5))).isZero();
        }
    }

    @Test
    void upgradesADatabaseOfTheFirstVersion() throws SQLException {
        Table table = MaintainedServer.fill(
                TableFixtures.catalog(directory.resolve("files/warehouse"))
                        .createTable(TableFixtures.NAME, MaintainedServer.neglected()),
                3);
        Flyway.configure()
                .dataSource(url, null, password)
                .locations("classpath:io/tarn/server/migrations")
                .table("tarn_migrations")
                .placeholders(
                        isSqlite
                                ? Map.of("name", "TEXT", "serial", "INTEGER")
                                : Map.of("name", "TEXT COLLATE \"C\"", "serial", "BIGSERIAL"))
                .target("1")
                .load()
                .migrate();
        Map<String, Object> definition = DefinitionJson.toTree(table.schema());
        definition.putAll(Map.of("id", 0, "highestFieldId", 1));
        try (Connection connection = DriverManager.getConnection(url, null, password);
                Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO catalogs VALUES ('main', '"
                    + TestServer.localCatalog(directory).warehouse().path() + "', '{}', '{\"locations\": []}')");
            statement.execute("INSERT INTO databases VALUES ('d', 'main', 'default', '{}', 'admin', 0, 'admin', 0)");
            statement.execute(
                    "INSERT INTO entries (id, catalog, database_id, database_name, namespace, name, category, table_type, location, origin, definition, created_by, created_at, updated_by, updated_at)"
                            + " VALUES ('t', 'main', 'd', 'default', 'relations', 't', 'TABLE', 'table', '"
                            + table.location().path() + "', 'OWN', '" + Json.text(definition)
                            + "', 'admin', 0, 'admin', 0)");
        }

        try (MaintainedServer upgraded = start("data")) {
            upgraded.maintain();
            assertThat(TableFixtures.read(upgraded.catalog.table("t"))).hasSize(4);
            assertThat(upgraded.outcomes("t")).containsExactly("COMPACT DONE");

            upgraded.catalog.dropTable(TableFixtures.NAME);
            upgraded.server.advanceClock(Duration.ofDays(8));
            upgraded.server.server().keepHouse();
            assertThat(Path.of(table.location().path())).doesNotExist();
        }
    }
}
