package io.tarn.internal.hive;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.store.Environment;
import io.tarn.schema.TableName;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.testing.Hive;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.ObservedStorage.Moment;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is left when a connection drops or a process dies. */
final class HiveFaultsTest {
    private static final TableName OTHER = TableName.parse("other");
    private static final Pattern READ = Pattern.compile("get_.*|set.*|exists|list|open|read.*|.*Atomically");

    @TempDir
    Path directory;

    private FaultyProxy proxy;
    private int catalogs;

    private enum Change {
        CREATE,
        FILL,
        RENAME,
        DROP
    }

    private enum Store {
        DISK,
        OBJECTS
    }

    private Map<String, String> newCatalog() {
        Map<String, String> options = new HashMap<>(Hive.newCatalog(Location.of(directory.resolve("w" + catalogs++))));
        // A dead process's lock would take its lease to end.
        options.put("lock.enabled", "false");
        return options;
    }

    private Catalog throughProxy(Map<String, String> options, Storage storage) {
        Map<String, String> all = new HashMap<>(options);
        all.put("uri", proxy.uri());
        return Catalogs.open(all, Environment.on(storage));
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new FaultyProxy();
    }

    @AfterEach
    void stopProxy() throws IOException {
        proxy.close();
    }

    @Test
    void aCatalogOutlivesItsConnectionsAndOneOfItsServers() throws IOException {
        Map<String, String> options = newCatalog();
        String direct = options.get("uri");
        try (Catalog single = throughProxy(options, new LocalStorage())) {
            options.put("uri", proxy.uri() + "," + direct);
            try (Catalog catalog = Tarn.catalog(options)) {
                single.createTable(NAME, keyValue());
                proxy.dropConnections();
                insert(single.table(NAME), row(1, "a"));
                assertThat(catalog.tableExists(NAME)).isTrue();
                proxy.cut((method, moment) -> true);
                assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a"));
                assertFails(ErrorCode.STORAGE, single::listDatabases, "does not answer", proxy.uri());
            }
        }
    }

    @Test
    void aChangeWhoseReplyIsLostSucceeds() {
        Set<String> lost = ConcurrentHashMap.newKeySet();
        proxy.cut((method, moment) ->
                moment == Moment.AFTER && !READ.matcher(method).matches() && lost.add(method));
        try (Catalog catalog = throughProxy(newCatalog(), new LocalStorage())) {
            catalog.createDatabase("sales");
            insert(catalog.createTable(NAME, keyValue()), row(1, "a"));
            catalog.renameTable(NAME, OTHER);
            assertThat(read(catalog.table(OTHER))).containsExactly(row(1, "a"));
            catalog.dropTable(OTHER);
            catalog.dropDatabase("sales");
        }
        assertThat(lost).hasSize(5);
        assertThat(io.tarn.testing.TableFixtures.filesIn(directory)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"CREATE,DISK", "FILL,DISK", "RENAME,DISK", "RENAME,OBJECTS", "DROP,DISK", "DROP,OBJECTS"})
    void aProcessThatDiesAtAnyStepLeavesATableWhollyBeforeOrAfter(Change change, Store store) {
        Set<List<String>> outcomes = new HashSet<>();
        for (int steps = 0; ; steps++) {
            Map<String, String> options = newCatalog();
            try (Catalog survivor = Tarn.catalog(options)) {
                if (change == Change.RENAME || change == Change.DROP) {
                    insert(survivor.createTable(NAME, keyValue()), row(1, "a"));
                }
                boolean died = diesAfter(steps, change, store, options);
                outcomes.add(survivor.listTables("default"));
                checkWholeAndUsable(survivor, change == Change.CREATE ? List.of() : List.of(row(1, "a")));
                if (!died) {
                    break;
                }
            }
        }
        assertThat(outcomes)
                .containsExactlyInAnyOrder(List.of("t"), change == Change.RENAME ? List.of("other") : List.of());
    }

    private static void checkWholeAndUsable(Catalog catalog, List<List<Object>> rows) {
        List<String> tables = catalog.listTables("default");
        assertThat(catalog.repair("")).hasSameSizeAs(tables);
        if (!tables.contains("t")) {
            assertThat(read(catalog.createTable(NAME, keyValue()))).isEmpty();
            catalog.dropTable(NAME);
        }
        for (String name : tables) {
            io.tarn.table.Table table = catalog.table(name);
            assertThat(read(table)).isEqualTo(rows);
            catalog.dropTable(TableName.parse(name));
            assertThat(Path.of(table.location().path())).doesNotExist();
        }
    }

    /** Lets some changes to storage or the metastore happen, and nothing after them. */
    private boolean diesAfter(int steps, Change change, Store store, Map<String, String> options) {
        AtomicInteger left = new AtomicInteger(steps);
        AtomicBoolean filling = new AtomicBoolean();
        java.util.function.BiPredicate<String, Moment> isDead = (operation, moment) -> (moment == Moment.BEFORE
                                && !filling.get()
                                && !READ.matcher(operation).matches()
                        ? left.decrementAndGet()
                        : left.get())
                < 0;
        proxy.cut(isDead);
        ObservedStorage storage = new ObservedStorage();
        storage.listen((operation, location, moment) -> {
            if (isDead.test(operation, moment)) {
                throw new TarnException(ErrorCode.STORAGE, "Dead.");
            }
        });
        try (Catalog catalog = throughProxy(options, store == Store.DISK ? storage : withoutRenames(storage))) {
            switch (change) {
                case CREATE -> catalog.createTable(NAME, keyValue());
                case FILL ->
                    catalog.createFilledTable(NAME, keyValue(), table -> {
                        filling.set(true);
                        insert(table, row(1, "a"));
                        return filling.getAndSet(false);
                    });
                case RENAME -> catalog.renameTable(NAME, OTHER);
                case DROP -> catalog.dropTable(NAME);
            }
        } catch (TarnException e) {
            assertThat(left.get()).as(e.getMessage()).isNegative();
        }
        return left.get() < 0;
    }

    private static Storage withoutRenames(Storage storage) {
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (self, method, arguments) -> {
                    assertThat(method.getName()).isNotEqualTo("renameDirectory");
                    try {
                        return method.getName().equals("renamesAtomically") ? false : method.invoke(storage, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
