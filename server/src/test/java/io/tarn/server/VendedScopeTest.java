package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.server.catalog.CatalogSettings;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Minio;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the credentials that the server vends can do on MinIO. The tables are adopted, so one's path is a prefix of the other's. */
final class VendedScopeTest {
    private static final String TABLES = "/v1/main/databases/sales/tables/";
    private static final byte[] CONTENT = {1};

    @TempDir
    static Path directory;

    private static TestServer server;
    private static Storage root;
    private static Location bucket;
    private static Location orders;
    private static Location sibling;

    @BeforeAll
    static void serve() {
        Minio.Bucket made = Minio.newBucket();
        bucket = made.location();
        root = Storages.open(made.options());
        Map<String, String> options = new HashMap<>(made.options());
        options.put("warehouse", bucket + "/warehouse");
        try (Catalog direct = Tarn.catalog(options)) {
            direct.createDatabase("sales");
            orders = direct.createTable(TableName.parse("sales.orders"), keyValue())
                    .location();
            sibling = direct.createTable(TableName.parse("sales.orders2"), keyValue())
                    .location();
            insert(direct.table("sales.orders"), row(1, "a"));
        }
        server = TestServer.start(TestServer.settings(
                directory,
                null,
                new CatalogSettings(
                        "main", bucket.child("warehouse"), made.options(), List.of(bucket.child("external")))));
    }

    @AfterAll
    static void stop() {
        server.close();
        root.close();
    }

    private static RawClient user(String name, String access) {
        RawClient user = server.as(server.newUser(name));
        server.grant(name, access, "TABLE", "sales.orders");
        return user;
    }

    private static Storage storageOf(RawClient user) {
        JsonObject token = user.get(TABLES + "orders/token").ok();
        assertThat(token.number("expiresAtMillis"))
                .isGreaterThan(Instant.now().plus(Duration.ofMinutes(90)).toEpochMilli());
        assertThat(token.textMap("token")).doesNotContainValue(Minio.SECRET_KEY);
        return Storages.open(token.textMap("token"));
    }

    private static void assertDenied(Runnable call) {
        assertThatThrownBy(call::run).isInstanceOf(TarnException.class).hasMessageMatching("(?is).*(denied|403).*");
    }

    private static void assertCannotChange(Storage storage, Location file) {
        Optional<byte[]> before = root.readIfExists(file);
        // A refused upload may arrive as a reset connection.
        assertThatThrownBy(() -> storage.replace(file, CONTENT)).isInstanceOf(TarnException.class);
        assertDenied(() -> storage.delete(file));
        assertThat(root.readIfExists(file).orElse(null)).isEqualTo(before.orElse(null));
    }

    @Test
    void aWriterOpensItsTableAndNothingElse() {
        try (Storage storage = storageOf(user("writer", "UPDATE"))) {
            storage.replace(orders.child("scratch"), CONTENT);
            assertThat(storage.list(orders)).map(file -> file.location().name()).contains("schema", "scratch");
            storage.delete(orders.child("scratch"));

            assertDenied(() -> storage.read(sibling.child("schema/schema-0")));
            assertCannotChange(storage, sibling.child("schema/schema-0"));
            assertCannotChange(storage, new Location(orders + "-new/file"));
            for (Location other : List.of(sibling, orders.parent(), bucket)) {
                assertDenied(() -> storage.list(other));
            }
        }
    }

    @Test
    void aReaderWritesOnlyItsConsumers() {
        RawClient reader = user("reader", "SELECT");
        try (Storage storage = storageOf(reader);
                Catalog catalog = Tarn.catalog(server.clientOptions(reader.token()))) {
            assertThat(read(catalog.table("sales.orders"))).containsExactly(row(1, "a"));
            storage.replace(orders.child("consumer/consumer-job"), "{\"nextSnapshot\": 2}".getBytes(UTF_8));
            assertThat(reader.get(TABLES + "orders/consumers").text()).contains("job");
            for (String file :
                    List.of("snapshot/snapshot-1", "snapshot/snapshot-2", "consumer2/x", "../orders2/consumer/x")) {
                assertCannotChange(storage, file.startsWith("..") ? sibling.child("consumer/x") : orders.child(file));
            }
        }
        reader.get(TABLES + "orders2/token").refused(403);
    }

    @Test
    void whoeverMaySeeOnlyPartGetsNoneUnlessTrusted() {
        RawClient masked = user("masked", "UPDATE");
        server.admin()
                .post(
                        TABLES + "orders/policies",
                        "{'principal': 'masked', 'columnMask': {'onColumn': 'v', 'transform': '{\\'name\\': \\'NULL\\'}'}}")
                .ok();
        RawClient narrow = server.as(server.newUser("narrow"));
        server.admin()
                .post(
                        "/v1/main/permissions/grant",
                        "{'resource': {'type': 'COLUMN', 'database': 'sales', 'table': 'orders'}, 'access': 'SELECT', 'principal': 'narrow', 'columns': {'columnNames': ['k']}}")
                .ok();
        Map.of("masked", masked, "narrow", narrow).forEach((name, user) -> {
            user.get(TABLES + "orders/token").refused(403, "trusted");
            server.admin()
                    .post("/admin/principals/" + name, "{'trustedEngine': true}")
                    .ok();
            user.get(TABLES + "orders/partitions").ok();
            user.get(TABLES + "orders/partitions?exact=true").refused(501, "Load the table");
            try (Storage storage = storageOf(user)) {
                assertThat(storage.read(orders.child("schema/schema-0"))).isNotEmpty();
            }
        });
    }

    @Test
    void anExternalTableGetsNoneAndNoSpellingReachesAnother() {
        String create =
                "{'identifier': {'database': 'sales', 'object': '%s'}, 'schema': {'fields': [{'id': 0, 'name': 'k', 'type': 'INT'}], 'options': {'path': '%s'}}}";
        server.admin()
                .post("/v1/main/databases/sales/tables", create, "far", bucket + "/external/t")
                .ok();
        assertThat(server.admin().get(TABLES + "far/token").ok().textMap("token"))
                .isEmpty();
        server.admin()
                .post(
                        "/v1/main/databases/sales/tables",
                        create,
                        "near",
                        bucket.path().replace("s3:", "s3a:") + "/external/t/below")
                .refused(400, "overlaps");
    }
}
