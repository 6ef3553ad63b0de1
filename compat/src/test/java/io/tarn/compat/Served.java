package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.compat.Engine.Change;
import io.tarn.schema.TableName;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.PagedList;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.rest.RESTCatalog;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A server for the test class, with both systems' clients as its administrator, and a database for each test. */
abstract class Served {
    @TempDir
    static Path directory;

    static TestServer server;
    static PaimonEngine paimon;
    static RESTCatalog catalog;
    static TarnEngine tarn;
    private static int databases;

    final String database = "d" + databases++ + "x";
    final TableName name = new TableName(database, "t");
    final Identifier id = id("t");
    final Identifier missing = id("missing");

    @BeforeAll
    static void start() throws Exception {
        server = TestServer.start(directory);
        paimon = new PaimonEngine(directory, server.clientOptions());
        catalog = restCatalog(paimon);
        tarn = new TarnEngine(directory, server.clientOptions());
    }

    @BeforeEach
    void createDatabase() throws Exception {
        catalog.createDatabase(database, false);
    }

    @AfterAll
    static void stop() {
        tarn.catalog().close();
        server.close();
    }

    static RESTCatalog restCatalog(PaimonEngine engine) {
        return (RESTCatalog) org.apache.paimon.catalog.DelegateCatalog.rootCatalog(engine.catalog());
    }

    final Identifier id(String object) {
        return Identifier.create(database, object);
    }

    @SafeVarargs
    final void write(List<Object>... rows) throws Exception {
        List<List<Object>> all = new ArrayList<>();
        for (List<Object> row : rows) {
            all.add(row);
        }
        paimon.write(name, Change.inserts(all));
    }

    static void refused(Class<? extends Exception> kind, ThrowingCallable call, String... parts) {
        assertThatThrownBy(call)
                .isInstanceOf(kind)
                .hasMessageContainingAll(parts.length == 0 ? new String[] {""} : parts);
    }

    interface Pages<T> {
        PagedList<T> get(Integer size, String token) throws Exception;
    }

    /** Reads two at a time. Only an empty listing may have an empty page. */
    static <T> List<T> paged(Pages<T> pages) throws Exception {
        List<T> all = new ArrayList<>();
        String token = null;
        do {
            PagedList<T> page = pages.get(2, token);
            assertThat(page.getElements()).hasSizeBetween(token == null && page.getNextPageToken() == null ? 0 : 1, 2);
            all.addAll(page.getElements());
            token = page.getNextPageToken();
        } while (token != null);
        return all;
    }
}
