package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.json.JsonObject;
import io.tarn.operation.History;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.testing.Database;
import io.tarn.testing.Postgres;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What listings show, and the ways in which a caller might come by more than it was given. */
final class AccessTest {
    private static final String MAIN = "/v1/main";
    private static final String SALES = MAIN + "/databases/sales";
    private static final String ORDERS = SALES + "/tables/orders";
    private static final String ON_ORDERS = "{'type': 'TABLE', 'database': 'sales', 'table': 'orders'}";
    private static final TableName NAME = TableName.parse("sales.orders");

    @TempDir
    Path directory;

    private TestServer server;
    private RawClient admin;
    private RawClient eve;
    private Catalog client;

    private void start(Database postgres) {
        server = TestServer.start(TestServer.settings(directory, postgres, TestServer.localCatalog(directory)));
        admin = server.admin();
        eve = server.as(server.newUser("eve"));
        client = Tarn.catalog(server.clientOptions());
        client.createDatabase("sales");
        insert(client.createTable(NAME, keyValue()), row(1, "secret"));
    }

    @AfterEach
    void stop() {
        client.close();
        server.close();
    }

    private static RawClient.Reply grant(RawClient by, String resource, String access, String principal, Object until) {
        return by.post(
                MAIN + "/permissions/grant",
                "{'resource': %s, 'access': '%s', 'principal': '%s', 'expireTime': %s}",
                resource.replace('\'', '"'),
                access,
                principal,
                until == null ? null : "\"" + until + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"team", "oidc:bob"})
    void deletingAPrincipalLiftsNoPolicyFromSomebodyWhoCanStillSignIn(String name) {
        start(null);
        admin.post("/admin/principals", "{'name': '%s', 'role': %s}", name, name.equals("team"))
                .ok();
        admin.post(
                        ORDERS + "/policies",
                        "{'principal': '%s', 'columnMask': {'onColumn': 'v', 'transform': '{\\'name\\': \\'NULL\\'}'}}",
                        name)
                .ok();

        admin.delete("/admin/principals/" + name).refused(400, "sales.orders", "Drop it first");
        client.dropTable(NAME);
        admin.delete("/admin/principals/" + name).refused(400, "sales.orders, which is dropped");
        server.advanceClock(Duration.ofDays(8));
        server.server().keepHouse();
        admin.delete("/admin/principals/" + name).ok();
    }

    @Test
    void aReplacedViewKeepsItsGrants() {
        start(null);
        TableName name = TableName.parse("sales.v");
        client.views().create(name, View.of(keyValue().columns(), "SELECT 1"));
        server.grant("eve", "SELECT", "VIEW", "sales.v");
        View next = View.of(keyValue().columns(), "SELECT 2");

        client.views().createOrReplace(name, next);

        try (Catalog eves = Tarn.catalog(server.clientOptions(eve.token()))) {
            assertThat(eves.views().find(name)).map(View::query).contains("SELECT 2");
        }
        eve.post(SALES + "/views/v", "{'changes': [], 'schema': " + RouteRules.VIEW + "}")
                .refused(403, "ALTER");
    }

    @Test
    void policiesColumnGrantsAndViewsWorkBesideTypesThatTarnLacks() {
        start(null);
        String create =
                "{'identifier': {'database': 'sales', 'object': '%s'}, 'schema': {'query': 'SELECT 1', 'fields': [{'id': 0, 'name': 'k', 'type': 'INT'}, {'id': 1, 'name': 'doc', 'type': 'VARIANT'}]}}";
        admin.post(SALES + "/tables", create, "docs").ok();
        admin.post(SALES + "/views", create, "v").ok();
        admin.post(SALES + "/views/v", "{'changes': [{'action': 'updateComment', 'comment': 'c'}]}")
                .ok();
        assertThat(admin.get(SALES + "/views/v").text()).contains("VARIANT");

        admin.post(
                        MAIN + "/permissions/grant",
                        "{'resource': {'type': 'COLUMN', 'database': 'sales', 'table': 'docs'}, 'access': 'SELECT', 'principal': 'eve', 'columns': {'columnNames': ['doc']}}")
                .ok();
        admin.post(
                        SALES + "/tables/docs/policies",
                        "{'principal': 'eve', 'columnMask': {'onColumn': 'doc', 'transform': '{\\'name\\': \\'NULL\\'}'}}")
                .ok();

        assertThat(eve.post(SALES + "/tables/docs/auth", "{'select': ['doc']}")
                        .ok()
                        .textMap("columnMasking"))
                .containsOnlyKeys("doc");
        eve.post(SALES + "/tables/docs/auth", "{'select': ['k']}").refused(403);
        admin.post(SALES + "/tables/docs", "{'changes': [{'action': 'dropColumn', 'fieldNames': ['doc']}]}")
                .refused(400, "policy");
    }

    /** One item a page, so that hidden items would show as empty pages. */
    private List<String> listed(String path, String member) {
        List<String> names = new ArrayList<>();
        for (String token = ""; token != null; ) {
            JsonObject page = eve.get(path + "?maxResults=1&pageToken=" + token).ok();
            token = page.findText("nextPageToken");
            assertThat(token == null || page.list(member).size() == 1).isTrue();
            page.list(member)
                    .forEach(item -> names.add(
                            item instanceof Map<?, ?> json
                                    ? (String) json.get(json.containsKey("name") ? "name" : "object")
                                    : (String) item));
        }
        return names;
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLite", "PostgreSQL"})
    void listingsShowOnlyWhatTheCallerMaySee(String database) {
        start(database.equals("SQLite") ? null : Postgres.newDatabase());
        Stream.of("hr", "names", "open").forEach(client::createDatabase);
        Stream.of("hr.pay", "hr.gone", "names.n", "open.o", "sales.a", "sales.gone", "sales.lapsed", "sales.z")
                .forEach(name -> client.createTable(TableName.parse(name), keyValue()));
        for (String name : List.of("altered", "hidden", "selected")) {
            admin.post(
                            SALES + "/views",
                            "{'identifier': {'database': 'sales', 'object': '%s'}, 'schema': " + RouteRules.VIEW + "}",
                            name)
                    .ok();
            admin.post(SALES + "/functions", "{'name': '%s', 'definitions': {}}", name)
                    .ok();
        }
        admin.post("/admin/principals", "{'name': 'team', 'role': true}").ok();
        admin.post("/admin/principals/eve/roles/team", "{}").ok();
        server.grant("team", "SELECT", "TABLE", "sales.orders");
        server.grant("eve", "LIST", "DATABASE", "names");
        server.grant("eve", "SELECT", "DATABASE_ALL", "open");
        server.grant("eve", "SELECT", "TABLE", "hr.gone");
        server.grant("eve", "DROP", "TABLE", "sales.gone");
        for (String type : List.of("VIEW", "FUNCTION")) {
            server.grant("eve", "ALTER", type, "sales.altered");
            server.grant("eve", "SELECT", type, "sales.selected");
        }
        admin.post(
                        MAIN + "/permissions/grant",
                        "{'resource': {'type': 'COLUMN', 'database': 'sales', 'table': 'z'}, 'access': 'SELECT', 'principal': 'eve', 'columns': {'columnNames': ['k']}}")
                .ok();
        grant(
                        admin,
                        ON_ORDERS.replace("orders", "lapsed"),
                        "SELECT",
                        "eve",
                        Instant.now().minusSeconds(1))
                .ok();
        Stream.of("hr.gone", "sales.gone").map(TableName::parse).forEach(client::dropTable);

        assertThat(listed(MAIN + "/databases", "databases")).containsExactly("names", "open", "sales");
        assertThat(listed(MAIN + "/tables", "tables")).containsExactly("n", "o", "orders", "z");
        assertThat(listed(SALES + "/tables", "tables")).containsExactly("orders", "z");
        assertThat(listed(SALES + "/table-details", "tableDetails")).containsExactly("orders", "z");
        assertThat(listed(MAIN + "/databases/names/table-details", "tableDetails"))
                .isEmpty();
        assertThat(listed(MAIN + "/databases/open/table-details", "tableDetails"))
                .containsExactly("o");
        for (String noun : List.of("view", "function")) {
            assertThat(listed(MAIN + "/" + noun + "s", noun + "s")).containsExactly("altered", "selected");
            assertThat(listed(SALES + "/" + noun + "-details", noun + "Details"))
                    .containsExactly("selected");
        }
        assertThat(eve.get(MAIN + "/dropped").ok().list("dropped"))
                .singleElement()
                .asString()
                .contains("database=sales");
        assertThat(eve.get(MAIN + "/permissions?principal=team").ok().list("permissions"))
                .hasSize(1);
        eve.get(MAIN + "/permissions?principal=admin").refused(403);
        eve.get(MAIN + "/databases/hr/tables").refused(403);

        RawClient stranger = server.as(server.newUser("stranger"));
        assertThat(Stream.of(ORDERS, SALES + "/tables/none", MAIN + "/databases/none", SALES)
                        .map(path -> stranger.get(path).text())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aGrantGoesNoWiderAndLastsNoLongerThanItsGrantors() {
        start(null);
        server.newUser("friend");
        Instant end = Instant.now().plusSeconds(3600);
        server.grant("eve", "GRANT", "TABLE", "sales.orders");
        grant(admin, ON_ORDERS, "SELECT", "eve", end).ok();

        grant(eve, ON_ORDERS, "SELECT", "eve", null).refused(403, "only until");
        grant(eve, ON_ORDERS, "SELECT", "friend", end.plusSeconds(1)).refused(403, "only until");
        grant(eve, ON_ORDERS, "UPDATE", "eve", end).refused(403);
        grant(eve, ON_ORDERS, "ALL", "eve", end).refused(403);
        grant(eve, ON_ORDERS.replace("TABLE", "DATABASE_ALL"), "SELECT", "eve", end)
                .refused(403);
        grant(eve, ON_ORDERS, "SELECT", "friend", end).ok();

        admin.delete("/admin/principals/eve").ok();
        server.as(server.newUser("eve")).get(ORDERS).refused(403);
        eve.get(ORDERS).refused(401);
    }

    @Test
    void aTableCannotBeMovedOrRestoredIntoADatabaseWhereItWouldBeReadable() {
        start(null);
        server.grant("eve", "CREATEDATABASE", "CATALOG", "");
        eve.post(MAIN + "/databases", "{'name': 'mine'}").ok();
        Stream.of("ALTER", "DROP").forEach(access -> server.grant("eve", access, "TABLE", "sales.orders"));
        String mine = "'destination': {'database': 'mine', 'object': 't'}}";
        String rename = "{'source': {'database': 'sales', 'object': 'orders'}, " + mine;
        String restore = MAIN + "/dropped/" + admin.get(ORDERS).ok().text("id") + "/restore";

        eve.post(MAIN + "/tables/rename", rename).refused(403);
        Stream.of("ALL", "GRANT")
                .forEach(access -> grant(
                                admin, ON_ORDERS, access, "eve", Instant.now().plusSeconds(60))
                        .ok());
        eve.post(MAIN + "/tables/rename", rename).refused(403, "only until");
        server.advanceClock(Duration.ofMinutes(2));
        eve.delete(ORDERS).ok();
        eve.post(restore, "{" + mine).refused(403);
        admin.delete(SALES).ok();
        eve.post(MAIN + "/databases", "{'name': 'sales'}").ok();
        eve.post(restore, "{}").refused(403);
    }

    @Test
    void policiesFollowATableAndGrantsDoNotPassToItsNamesake() {
        start(null);
        server.grant("eve", "ALL", "TABLE", "sales.orders");
        admin.post(ORDERS + "/policies", RouteRules.MASK, "eve").ok();
        for (String change : List.of(
                "'renameColumn', 'fieldNames': ['v'], 'newName': 'w'",
                "'updateColumnType', 'fieldNames': ['v'], 'newDataType': 'BYTES'")) {
            eve.post(ORDERS, "{'changes': [{'action': " + change + "}]}").refused(400);
        }
        eve.post(ORDERS + "/replace", "{'schema': " + RouteRules.SCHEMA + "}").refused(400);
        eve.post(ORDERS, "{'changes': [{'action': 'setOption', 'key': 'query-auth.enabled', 'value': 'false'}]}")
                .ok();
        String id = admin.get(ORDERS).ok().text("id");
        client.dropTable(NAME);
        client.createTable(NAME, keyValue());
        admin.post(MAIN + "/dropped/" + id + "/restore", "{'destination': {'database': 'sales', 'object': 'back'}}")
                .ok();

        eve.get(ORDERS).refused(403);
        try (Catalog hers = Tarn.catalog(server.clientOptions(eve.token()))) {
            assertThat(read(hers.table("sales.back"))).containsExactly(row(1, null));
        }
    }

    @Test
    void aBranchInWhichAHiddenColumnHasAnotherNameShowsNothingEvenIfAnotherProgramForwardsIt() {
        start(null);
        History history = History.of(client.table(NAME));
        history.createTag("t", null, null);
        history.createBranch("b", "t");
        String branch = ORDERS + "%24branch_b";
        admin.post(branch, "{'changes': [{'action': 'renameColumn', 'fieldNames': ['v'], 'newName': 'w'}]}")
                .ok();
        admin.post(branch, "{'changes': [{'action': 'addColumn', 'fieldNames': ['v'], 'dataType': 'STRING'}]}")
                .ok();
        server.grant("eve", "SELECT", "TABLE", "sales.orders");
        admin.post(ORDERS + "/policies", RouteRules.MASK, "eve").ok();
        RawClient narrow = server.as(server.newUser("narrow"));
        admin.post(
                        MAIN + "/permissions/grant",
                        "{'resource': " + ON_ORDERS.replace("TABLE", "COLUMN")
                                + ", 'access': 'SELECT', 'principal': 'narrow', 'columns': {'excludedColumnNames': ['v']}}")
                .ok();

        for (RawClient reader : List.of(eve, narrow)) {
            reader.post(ORDERS + "/auth", "{'select': ['k']}").ok();
            reader.post(branch + "/auth", "{'select': ['w']}").refused(403, "another one");
        }
        admin.post(ORDERS + "/branches/b/forward", "{}").refused(400, "a policy");

        try (Catalog direct = Tarn.catalog(Map.of(
                "warehouse", TestServer.localCatalog(directory).warehouse().path()))) {
            History.of(direct.table(
                            new TableName("sales", client.table(NAME).location().name())))
                    .fastForward("b");
        }
        Stream.of(eve, narrow)
                .forEach(reader ->
                        reader.post(ORDERS + "/auth", "{'select': ['w']}").refused(403, "another one"));
    }
}
