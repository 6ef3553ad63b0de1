package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.operation.History;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.server.RouteRules.Rule;
import io.tarn.server.RouteRules.Who;
import io.tarn.server.access.ResourceType;
import io.tarn.table.Table;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every route against every kind of caller. Each may do what {@link RouteRules} says, and a refused call changes nothing. */
final class AccessMatrixTest {
    private static final String SALES = "/v1/main/databases/sales";
    private static final List<String> TABLES = List.of("orders", "plain", "files", "objects", "gone");

    @TempDir
    static Path directory;

    private static TestServer server;
    private static RawClient admin;
    private static SavedState saved;
    private static final List<Who> callers = new ArrayList<>();
    private static final Map<String, String> values = new HashMap<>(Map.of(
            "prefix",
            "main",
            "database",
            "sales",
            "table",
            "orders",
            "view",
            "v",
            "function",
            "f",
            "version",
            "LATEST",
            "branch",
            "b",
            "tag",
            "t",
            "principal",
            "bystander",
            "role",
            "team"));

    @BeforeAll
    static void start() throws SQLException, IOException {
        server = TestServer.start(directory);
        admin = server.admin();
        createThings();
        addCallersWithGrants();
        addOtherCallers();
        admin.delete(SALES + "/tables/gone").ok();
        values.put(
                "droppedId",
                JsonObject.of(admin.get("/v1/main/dropped").ok().list("dropped").get(0))
                        .text("id"));
        saved = new SavedState(directory);
    }

    @AfterAll
    static void stop() throws SQLException {
        server.close();
        saved.close();
    }

    private static void createThings() {
        admin.post("/v1/main/databases", "{'name': 'sales'}").ok();
        admin.post("/v1/main/databases", "{'name': 'other'}").ok();
        admin.post("/admin/catalogs", "{'name': 'spare', 'warehouse': '%s/spare'}", directory)
                .ok();
        for (String warehouse : List.of("external", "spare")) {
            try (Catalog direct = Tarn.catalog(
                    Map.of("warehouse", directory.resolve(warehouse).toString()))) {
                direct.createTable(TableName.parse("t"), keyValue());
            }
        }
        RawClient creator = server.as(addCaller(
                "creator", "TABLE:ALL", "TABLE:GRANT", "VIEW:ALL", "VIEW:GRANT", "FUNCTION:ALL", "FUNCTION:GRANT"));
        server.grant("creator", "ALL", "DATABASE", "sales");
        try (Catalog client = Tarn.catalog(server.clientOptions(creator.token()))) {
            Table orders = client.createTable(TableName.parse("sales.orders"), keyValue());
            insert(orders, row(1, "a"));
            History.of(orders).createTag("t", null, null);
            History.of(orders).createBranch("b", "t");
            insert(orders, row(2, "b"));
            client.createTable(TableName.parse("sales.gone"), keyValue());
            client.createTable(
                    TableName.parse("sales.objects"), TableDefinition.of().withOption("type", "object-table"));
            client.alterTable(
                    client.createTable(TableName.parse("sales.plain"), keyValue())
                            .name(),
                    SchemaChange.addColumn("n", DataTypes.INT));
        }
        creator.post(
                        SALES + "/tables",
                        "{'identifier': {'database': 'sales', 'object': 'files'}, 'schema': {'fields': [{'id': 0, 'name': 'k', 'type': 'INT'}, {'id': 1, 'name': 'p', 'type': 'STRING'}],"
                                + " 'partitionKeys': ['p'], 'primaryKeys': [], 'options': {'type': 'format-table', 'file.format': 'csv', 'metastore.partitioned-table': 'true'}}}")
                .ok();
        creator.post(SALES + "/tables/files/partitions", "{'partitionSpecs': [{'p': 'old'}]}")
                .ok();
        creator.post(
                        SALES + "/views",
                        "{'identifier': {'database': 'sales', 'object': 'v'}, 'schema': " + RouteRules.VIEW + "}")
                .ok();
        creator.post(SALES + "/functions", "{'name': 'f', 'definitions': {}}").ok();
        admin.post(
                        "/v1/main/permissions/revoke",
                        "{'resource': {'type': 'DATABASE', 'database': 'sales'}, 'access': 'ALL', 'principal': 'creator'}")
                .ok();

        Map<String, Object> next = admin.get(SALES + "/tables/orders/snapshots/LATEST")
                .ok()
                .object("snapshot")
                .toMap();
        next.put("id", (Long) next.get("id") + 1);
        values.putAll(Map.of(
                "nextSnapshot",
                Json.text(next),
                "id",
                admin.get(SALES + "/tables/orders").ok().text("id"),
                "directory",
                directory.toString(),
                "query",
                ""));
    }

    private static void addCallersWithGrants() {
        for (ResourceType type : EnumSet.complementOf(EnumSet.of(ResourceType.COLUMN))) {
            type.accesses().forEach(access -> addGranted(type + ":" + access));
        }
        // Some calls need two or three accesses.
        Stream.of(
                        "TABLE:GRANT TABLE:SELECT",
                        "TABLE:GRANT TABLE:UPDATE",
                        "TABLE:ALTER TABLE:UPDATE",
                        "TABLE:ALTER TABLE:DROP",
                        "TABLE:DROP TABLE:UPDATE",
                        "TABLE:ALTER DATABASE:CREATETABLE",
                        "TABLE:DROP DATABASE:CREATETABLE",
                        "VIEW:ALTER DATABASE:CREATEVIEW",
                        "DATABASE:DROP DATABASE_ALL:DROP")
                .forEach(AccessMatrixTest::addGranted);
    }

    private static void addOtherCallers() {
        callers.add(new Who("no token", null, Set.of("unknown")));
        callers.add(new Who("wrong token", TestServer.ADMIN_TOKEN + "x", Set.of("unknown")));
        JsonObject expired = admin.post("/admin/credentials", "{'principal': 'admin', 'lifetime': '1 min'}")
                .ok();
        JsonObject revoked =
                admin.post("/admin/credentials", "{'principal': 'admin'}").ok();
        admin.delete("/admin/credentials/" + revoked.text("id")).ok();
        callers.add(new Who("expired token", expired.text("secret"), Set.of("unknown")));
        callers.add(new Who("revoked token", revoked.text("secret"), Set.of("unknown")));
        callers.add(new Who("admin", TestServer.ADMIN_TOKEN, Set.of("administrator")));
        Stream.of(
                        "{'name': 'team', 'role': true}",
                        "{'name': 'writers', 'role': true}",
                        "{'name': 'admins', 'role': true, 'administrator': true}",
                        "{'name': 'engines', 'role': true, 'trustedEngine': true}")
                .forEach(role -> admin.post("/admin/principals", role).ok());
        addCaller("no-grant");
        addCaller("lapsed");
        for (String access : List.of("ALL", "GRANT")) {
            for (String type : List.of("CATALOG", "CATALOG_ALL", "DATABASE", "DATABASE_ALL", "TABLE")) {
                admin.post(
                                "/v1/main/permissions/grant",
                                "{'resource': {'type': '%s', 'database': 'sales', 'table': 'orders'}, 'access': '%s', 'principal': 'lapsed', 'expireTime': '%s'}",
                                type,
                                access,
                                Instant.now().plusSeconds(60))
                        .ok();
            }
        }
        addCaller("neighbour", "OTHER:ALL");
        addCaller("foreigner");
        for (String access : List.of("ALL", "GRANT")) {
            server.grant("neighbour", access, "DATABASE", "other");
            server.grant("neighbour", access, "DATABASE_ALL", "other");
            admin.post(
                            "/v1/spare/permissions/grant",
                            "{'resource': {'type': 'CATALOG_ALL'}, 'access': '%s', 'principal': 'foreigner'}",
                            access)
                    .ok();
        }
        addCaller("member", "TABLE:UPDATE");
        grant("writers", "TABLE:UPDATE");
        join("member", "writers");
        addCaller("admin-by-role", "administrator");
        join("admin-by-role", "admins");
        addCaller("columns", "COLUMN:SELECT", "restricted");
        admin.post(
                        "/v1/main/permissions/grant",
                        "{'resource': {'type': 'COLUMN', 'database': 'sales', 'table': 'orders'}, 'access': 'SELECT', 'principal': 'columns', 'columns': {'columnNames': ['k']}}")
                .ok();
        addCaller("masked", "TABLE:SELECT", "restricted");
        addCaller("engine", "TABLE:SELECT", "restricted", "trusted");
        join("engine", "engines");
        server.newUser("bystander");
        join("bystander", "team");
        for (String name : List.of("masked", "engine", "bystander")) {
            grant(name, "TABLE:SELECT");
            admin.post(SALES + "/tables/orders/policies", RouteRules.MASK, name).ok();
        }
        values.put(
                "credentialId",
                admin.post("/admin/credentials", "{'principal': 'bystander'}")
                        .ok()
                        .text("id"));
        RawClient stager = server.as(addCaller("stager", "DATABASE:CREATETABLE", "stager"));
        grant("stager", "DATABASE:CREATETABLE");
        values.put(
                "stagedId",
                stager.post(
                                SALES + "/tables",
                                "{'identifier': {'database': 'sales', 'object': 'staged'}, 'staged': true, 'schema': "
                                        + RouteRules.SCHEMA + "}")
                        .ok()
                        .text("id"));
        server.advanceClock(Duration.ofMinutes(2));
    }

    private static String addCaller(String name, String... holds) {
        String token = server.newUser(name);
        callers.add(new Who(name, token, Set.of(holds)));
        return token;
    }

    private static void addGranted(String grants) {
        addCaller(grants, grants.split(" ", -1));
        Stream.of(grants.split(" ", -1)).forEach(grant -> grant(grants, grant));
    }

    private static void grant(String principal, String grant) {
        String[] parts = grant.split(":", -1);
        for (String name : parts[0].equals("TABLE") ? TABLES : List.of(parts[0].equals("VIEW") ? "v" : "f")) {
            server.grant(principal, parts[1], parts[0], "sales." + name);
        }
    }

    private static void join(String user, String role) {
        admin.post("/admin/principals/" + user + "/roles/" + role, "{}").ok();
    }

    @Test
    void theTableHasEveryRoute() {
        assertThat(RouteRules.all().stream().map(Rule::route).distinct())
                .containsExactlyInAnyOrderElementsOf(server.server().routes());
    }

    @TestFactory
    Stream<DynamicTest> nobodyDoesMoreThanItsGrantsAllow() {
        return RouteRules.all().stream().map(rule -> DynamicTest.dynamicTest(rule.route(), () -> check(rule)));
    }

    private static void check(Rule rule) throws SQLException, IOException {
        saved.restore();
        Map<Boolean, List<Who>> byVerdict = callers.stream()
                .collect(Collectors.partitioningBy(
                        who -> !who.is("unknown") && rule.allows().test(who)));
        byVerdict.get(false).parallelStream().forEach(who -> expect(who.is("unknown") ? 401 : 403, rule, who));
        assertThat(saved.restore())
                .as("what refused calls of %s changed", rule.route())
                .isEmpty();
        assertThat(byVerdict.get(true)).isNotEmpty();
        for (Who who : byVerdict.get(true)) {
            expect(200, rule, who);
            if (rule.changes()) {
                assertThat(saved.restore()).as("what %s changed", rule.route()).isNotEmpty();
            }
        }
        assertThat(saved.restore()).as("what %s changed", rule.route()).isEmpty();
    }

    private static void expect(int status, Rule rule, Who who) {
        String[] route = rule.route().split(" ", -1);
        RawClient.Reply reply = server.as(who.token())
                .send(
                        route[0],
                        fill(fill(route[1] + "{query}", rule.values()), values),
                        fill(rule.body().replace('\'', '"'), values));
        assertThat(reply.status())
                .as("%s by %s: %s", rule.route(), who.name(), reply.text())
                .isEqualTo(status);
    }

    private static String fill(String template, Map<String, String> given) {
        return Pattern.compile("\\{(\\w+)}")
                .matcher(template)
                .replaceAll(name -> Matcher.quoteReplacement(given.getOrDefault(name.group(1), name.group())));
    }
}
