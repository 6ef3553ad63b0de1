package io.tarn.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.json.Json;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The one server and the one browser of the console's tests. Each test keeps to a database of its own. */
final class Site implements AutoCloseable {
    private static final Path CHROMIUM = Path.of(
            System.getenv().getOrDefault("TARN_SERVICES", System.getenv("HOME") + "/.cache/tarn/services"),
            "bin/chromium");

    final Path directory;
    final TestServer server;
    final RawClient admin;
    final Catalog catalog;

    private final List<Visitor> visitors = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;

    private Site() {
        try {
            directory = Files.createTempDirectory("tarn").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server = TestServer.start(directory);
        admin = server.admin();
        catalog = Tarn.catalog(server.clientOptions());
    }

    /** Creates a table, and its database if need be. */
    Table create(String name, TableDefinition definition) {
        TableName table = TableName.parse(name);
        if (!catalog.databaseExists(table.database())) {
            catalog.createDatabase(table.database());
        }
        return catalog.createTable(table, definition);
    }

    /** A new user's token, with one access to some tables. */
    String user(String name, String access, String... tables) {
        String token = server.newUser(name);
        Stream.of(tables).forEach(table -> server.grant(name, access, "TABLE", table));
        return token;
    }

    void filter(String table, String principal, String predicate) {
        addPolicy(table, Map.of("principal", principal, "rowFilter", Map.of("predicate", predicate)));
    }

    void mask(String table, String principal, String column, String transform) {
        addPolicy(
                table,
                Map.of("principal", principal, "columnMask", Map.of("onColumn", column, "transform", transform)));
    }

    private void addPolicy(String table, Object policy) {
        admin.send("POST", path(table) + "/policies", Json.text(policy)).ok();
    }

    void grantColumns(String table, String principal, String rule, String... columns) {
        TableName name = TableName.parse(table);
        admin.send(
                        "POST",
                        "/v1/main/permissions/grant",
                        Json.text(Map.of(
                                "resource",
                                Map.of("type", "COLUMN", "database", name.database(), "table", name.table()),
                                "access",
                                "SELECT",
                                "principal",
                                principal,
                                "columns",
                                Map.of(rule, List.of(columns)))))
                .ok();
    }

    /** A table's address in the API. */
    static String path(String table) {
        return "/v1/main" + below(table);
    }

    /** A table's address in the console. */
    static String page(String table) {
        return "/catalogs/main" + below(table);
    }

    private static String below(String table) {
        TableName name = TableName.parse(table);
        return "/databases/" + encoded(name.database()) + "/tables/" + encoded(name.table());
    }

    static String encoded(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    /** A browser window with no session, which is closed and checked after the test. */
    Visitor stranger() {
        if (browser == null) {
            assertThat(CHROMIUM).as("Run scripts/install-services").isExecutable();
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(CHROMIUM)
                            .setArgs(List.of(
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--disable-quic",
                                    "--disable-gpu",
                                    "--no-proxy-server",
                                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
        }
        Visitor visitor = new Visitor(browser, server.uri());
        visitors.add(visitor);
        return visitor;
    }

    Visitor visit(String token, String address) {
        return stranger().load(address).signIn(token);
    }

    Visitor visit(String address) {
        return visit(TestServer.ADMIN_TOKEN, address);
    }

    @Override
    public void close() {
        if (playwright != null) {
            playwright.close();
        }
        catalog.close();
        server.close();
        new LocalStorage().deleteDirectory(Location.of(directory));
    }

    /** Gives the site to a test's constructor. */
    static final class Shared implements ParameterResolver, org.junit.jupiter.api.extension.AfterEachCallback {
        private static Site of(ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Site.class, unused -> new Site(), Site.class);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Site.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return of(context);
        }

        @Override
        public void afterEach(ExtensionContext context) {
            List<Visitor> visitors = of(context).visitors;
            List<String> problems = visitors.stream()
                    .flatMap(visitor -> visitor.leave().stream())
                    .toList();
            visitors.clear();
            assertThat(problems).as("what went wrong in the browser").isEmpty();
        }
    }
}
