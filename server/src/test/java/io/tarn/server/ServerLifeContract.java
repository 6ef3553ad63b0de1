package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.operation.History;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.server.catalog.CatalogSettings;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.Database;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adoption, the commit point, dropping and restoring, and the places that the server will touch, on each database. */
abstract class ServerLifeContract {
    static final String SALES = "/v1/main/databases/sales";
    static final String ORDERS = SALES + "/tables/orders";
    static final TableName NAME = TableName.parse("sales.orders");

    @TempDir
    Path directory;

    TestServer server;
    RawClient admin;
    /** Reaches the warehouse without the server. */
    Catalog direct;

    Catalog client;

    abstract Database newDatabase();

    @BeforeEach
    void serveAWarehouseWithOneTable() {
        CatalogSettings main = TestServer.localCatalog(directory);
        direct = Tarn.catalog(Map.of("warehouse", main.warehouse().path()));
        direct.createDatabase("sales");
        insert(direct.createTable(NAME, keyValue()), row(1, "a"));
        server = TestServer.start(TestServer.settings(directory, newDatabase(), main));
        admin = server.admin();
        client = Tarn.catalog(server.clientOptions());
    }

    @AfterEach
    void stop() {
        client.close();
        server.close();
    }

    @Test
    void aSearchTakesItsTextAsItIsAndShowsAListerNamesAlone() {
        client.createTable(TableName.parse("sales.ÄRGER_1"), keyValue().withComment("confidential"));
        client.createTable(TableName.parse("sales.ÄRGER-1"), keyValue());
        RawClient lister = server.as(server.newUser("lister"));
        server.grant("lister", "LIST", "DATABASE", "sales");

        assertThat(lister.get("/v1/main/console/search?kind=table&text=ES.%C3%84rGer_")
                        .ok()
                        .list("entries"))
                .isEqualTo(List.of(Map.of("database", "sales", "name", "ÄRGER_1")));
    }

    private static Path pathOf(Table table) {
        return LocalStorage.pathOf(table.location());
    }

    private String droppedId() {
        return JsonObject.of(admin.get("/v1/main/dropped").ok().list("dropped").get(0))
                .text("id");
    }

    private void passRetention() {
        server.advanceClock(Duration.ofDays(7).plusMinutes(1));
        server.server().keepHouse();
    }

    @Test
    void adoptsWhatIsNewAndNothingTwice() {
        client.createTable(TableName.parse("sales.own"), keyValue());
        direct.createTable(TableName.parse("sales.late"), keyValue());

        assertThat(admin.post("/admin/catalogs/main/adopt", "{}").ok().number("adopted"))
                .isOne();

        assertThat(client.listTables("sales")).containsExactly("late", "orders", "own");
        assertThat(read(client.table(NAME))).containsExactly(row(1, "a"));
    }

    @Test
    void adoptsATableWhoseTypeIsInCapitals() {
        TableName name = TableName.parse("sales.loud");
        insert(direct.createTable(name, keyValue("type", "TABLE")), row(1, "a"));
        admin.post("/admin/catalogs/main/adopt", "{}").ok();

        insert(client.table(name), row(2, "b"));

        assertThat(read(client.table(name))).containsExactly(row(1, "a"), row(2, "b"));
    }

    @Test
    void noticesCommitsAndSchemasThatWentStraightToStorage() {
        Table served = client.table(NAME);
        insert(served, row(2, "b"));
        insert(direct.table(NAME), row(3, "c"));
        insert(served, row(4, "d"));
        direct.alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT));

        assertThat(read(client.table(NAME)))
                .containsExactly(row(1, "a", null), row(2, "b", null), row(3, "c", null), row(4, "d", null));
        assertThat(admin.get(ORDERS).ok().number("schemaId")).isOne();
        assertThat(admin.get(ORDERS + "/snapshot").ok().object("snapshot").number("fileCount"))
                .isEqualTo(read(direct.table("sales.orders$files")).size());
    }

    @Test
    void aCommitNeedsTheNextIdTheRightBaseAndTheRightTable() {
        String id = admin.get(ORDERS).ok().text("id");
        Map<String, Object> next =
                admin.get(ORDERS + "/snapshots/LATEST").ok().object("snapshot").toMap();
        Object base = next.put("uuid", "next");
        next.put("unknownMember", List.of(1L));
        String commit = "{'tableId': '%s', 'baseSnapshotUuid': '%s', 'snapshot': %s}";

        assertThat(admin.post(ORDERS + "/commit", commit, id, base, Json.text(next))
                        .ok()
                        .flag("success"))
                .isFalse();
        next.put("id", 2L);
        assertThat(admin.post(ORDERS + "/commit", commit, id, "other", Json.text(next))
                        .ok()
                        .flag("success"))
                .isFalse();
        admin.post(ORDERS + "/commit", commit, "other", base, Json.text(next)).refused(404, "TABLE");
        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(admin.post(ORDERS + "/commit", commit, id, base, Json.text(next))
                            .ok()
                            .flag("success"))
                    .isTrue();
        }
        assertThat(admin.get(ORDERS + "/snapshots/LATEST")
                        .ok()
                        .object("snapshot")
                        .toMap())
                .isEqualTo(next);
        next.putAll(Map.of("id", 3L, "baseManifestList", "../../other/manifest/list"));
        admin.post(ORDERS + "/commit", commit, id, "next", Json.text(next)).refused(400, "plain names");
    }

    @Test
    void aDroppedTableCanBeRestoredForSevenDaysAndItsDirectoryIsNotReused() {
        TableName own = TableName.parse("sales.own");
        Table first = client.createTable(own, keyValue());
        insert(first, row(1, "old"));
        client.dropTable(own);
        Table second = client.createTable(own, keyValue());
        assertThat(second.location()).isNotEqualTo(first.location());
        server.advanceClock(Duration.ofDays(6));
        server.server().keepHouse();

        String restore = "/v1/main/dropped/" + droppedId() + "/restore";
        admin.post(restore, "{}").refused(409);
        admin.post(restore, "{'destination': {'database': 'sales', 'object': 'back'}}")
                .ok();
        assertThat(read(client.table("sales.back"))).containsExactly(row(1, "old"));

        client.dropTable(TableName.parse("sales.back"));
        passRetention();
        admin.post(restore, "{}").refused(404);
        assertThat(pathOf(first)).doesNotExist();
        assertThat(pathOf(second)).exists();
    }

    @Test
    void aDroppedDatabasesTablesCanBeRestoredToo() {
        admin.delete(SALES).ok();
        client.createDatabase("sales");

        admin.post("/v1/main/dropped/" + droppedId() + "/restore", "{}").ok();

        assertThat(read(client.table(NAME))).containsExactly(row(1, "a"));
    }

    @Test
    void purgingSparesAnAdoptedTableThatOthersStillWrite() throws IOException {
        client.dropTable(NAME);
        Path later = Files.writeString(pathOf(direct.table(NAME)).resolve("later"), "");
        Files.setLastModifiedTime(
                later, java.nio.file.attribute.FileTime.from(Instant.now().plusSeconds(60)));

        passRetention();

        assertThat(read(direct.table(NAME))).containsExactly(row(1, "a"));
    }

    @Test
    void externalTablesLieOnlyWhereAllowedAndKeepTheirFiles() throws IOException {
        Path external = Files.createDirectories(directory.resolve("external"));
        Files.createSymbolicLink(external.resolve("link"), pathOf(direct.table(NAME)));
        String register = "{'identifier': {'database': 'sales', 'object': 'x'}, 'path': '%s'}";
        for (Object path : List.of(
                pathOf(direct.table(NAME)),
                external + "/../files/warehouse/sales.db/orders",
                external + "/link",
                external + "2/t",
                "s3://bucket/t")) {
            admin.post(SALES + "/register", register, path).refused(403, "does not allow");
        }
        TableName name = TableName.parse("sales.e");
        insert(client.createTable(name, keyValue("path", external + "/e")), row(1, "a"));
        admin.post(SALES + "/register", register, external + "/e/bucket-0").refused(400, "overlaps");

        client.dropTable(name);
        passRetention();

        admin.post(SALES + "/register", register, "file:" + external + "/e").ok();
        assertThat(read(client.table("sales.x"))).containsExactly(row(1, "a"));
    }

    @Test
    void deletesNothingOutsideATableWhateverItsOptionsName() {
        Path elsewhere = directory.resolve("elsewhere");
        Table table = client.createTable(
                TableName.parse("sales.far"), keyValue("data-file.path-directory", elsewhere.toString()));
        insert(table, row(1, "a"));
        History.of(table).createBranch("b", null);
        insert(client.table("sales.far$branch_b"), row(2, "b"));
        List<?> files = TableFixtures.filesIn(elsewhere);

        admin.delete(SALES + "/tables/far/branches/b").ok();
        client.dropTable(table.name());
        passRetention();

        assertThat(TableFixtures.filesIn(elsewhere)).hasSize(2).isEqualTo(files);
    }

    @Test
    void pagesAndPatternsFollowTheProtocol() {
        for (String name : List.of("a b+c", "a%", "a_1", "ab", "é")) {
            client.createTable(new TableName("sales", name), keyValue());
        }
        List<String> names = new ArrayList<>();
        String token = "";
        while (token != null) {
            RawClient.Reply page = admin.get(SALES + "/tables?maxResults=2&tableNamePattern=a%25&pageToken=" + token);
            names.addAll(page.ok().texts("tables"));
            assertThat(page.text()).contains("nextPageToken");
            token = page.json().findText("nextPageToken");
        }
        assertThat(names).containsExactly("a b+c", "a%", "a_1", "ab");
        assertThat(admin.get(SALES + "/tables?tableNamePattern=a%5C%25").ok().texts("tables"))
                .containsExactly("a%");
        assertThat(admin.get(SALES + "/tables/a+b%2Bc").ok().text("name")).isEqualTo("a b+c");
        assertThat(admin.get("/v1/main/tables?databaseNamePattern=s%25&maxResults=5")
                        .ok()
                        .list("tables"))
                .hasSize(5);
        admin.get(SALES + "/semantic-views").refused(501);
        admin.get("/v1/main/databases/none/tables/t").refused(404, "TABLE");
    }
}
