package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server whose database has gone back in time, while its storage has not. */
final class RestoredBackupTest {
    private static final String TABLES = "/v1/main/databases/sales/tables";
    private static final String DROPPED = "/v1/main/dropped";

    @TempDir
    Path directory;

    private static String drop(RawClient admin, Catalog client, String name) {
        insert(client.createTable(new TableName("sales", name), keyValue()), row(1, "a"));
        String id = admin.get(TABLES + "/" + name).ok().text("id");
        admin.delete(TABLES + "/" + name).ok();
        return id;
    }

    private static JsonObject stage(RawClient admin, String name) {
        return admin.post(
                        TABLES,
                        "{'staged': true, 'identifier': {'database': 'sales', 'object': '%s'}, 'schema': {'fields': [{'id': 0, 'name': 'k', 'type': 'INT'}]}}",
                        name)
                .ok();
    }

    private static void passRetention(TestServer server) {
        server.advanceClock(Duration.ofDays(8));
        server.server().keepHouse();
    }

    private void backUp(Path file) throws Exception {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("data/catalog.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("VACUUM INTO '" + file + "'");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void purgesOnlyWhatNeverCameToLife(boolean adopts) throws Exception {
        Path restored = Files.createDirectories(directory.resolve("restored/data"));
        List<String> revived;
        try (TestServer server = TestServer.start(directory);
                Catalog client = Tarn.catalog(server.clientOptions())) {
            RawClient admin = server.admin();
            client.createDatabase("sales");
            String back = drop(admin, client, "back");
            String gone = drop(admin, client, "gone");
            String published = stage(admin, "published").text("id");
            JsonObject renamed = stage(admin, "renamed");
            stage(admin, "abandoned");
            backUp(restored.resolve("catalog.db"));

            admin.post(DROPPED + "/" + back + "/restore", "{}").ok();
            admin.delete(TABLES + "/back").ok();
            admin.post(DROPPED + "/" + back + "/restore", "{}").ok();
            admin.post(DROPPED + "/" + gone + "/restore", "{'destination': {'database': 'sales', 'object': 'back'}}")
                    .refused(409);
            admin.post("/v1/main/tables/id/" + published + "/publish", "{}").ok();
            admin.post(
                            "/v1/main/tables/rename",
                            "{'source': {'database': 'sales', 'object': '%s'}, 'destination': {'database': 'sales', 'object': 'renamed'}}",
                            renamed.text("name"))
                    .ok();
            revived = List.of(back, published, renamed.text("id"));
        }

        try (TestServer server = TestServer.start(
                        TestServer.settings(restored.getParent(), null, TestServer.localCatalog(directory)));
                Catalog client = Tarn.catalog(server.clientOptions())) {
            RawClient admin = server.admin();
            Path warehouse = directory.resolve("files/warehouse");
            if (adopts) {
                assertThat(admin.post("/admin/catalogs/main/adopt", "{}").ok().texts("skipped"))
                        .hasSize(3);
            }
            passRetention(server);

            assertThat(warehouse.resolve("sales.db").toFile().list()).hasSize(3);
            revived.forEach(
                    id -> admin.post(DROPPED + "/" + id + "/restore", "{}").ok());
            assertThat(client.listTables("sales")).containsExactly("back", "published", "renamed");
            assertThat(read(client.table("sales.back"))).containsExactly(row(1, "a"));

            admin.delete("/v1/main/databases/sales").ok();
            passRetention(server);
            assertThat(TableFixtures.filesIn(warehouse)).isEmpty();
        }
    }
}
