package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.Environment;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.History;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.ObservedStorage.Moment;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Fails each of the server's storage calls in turn, once or as an outage. With no help, clients must then find the
 * tables wholly before or wholly after the step. {@code -Dtarn.faults=all} skips no call.
 */
final class ServerFaultsTest {
    private static final int SAMPLES = 3;
    private static final Set<String> WRITES =
            Set.of("write", "close", "createExclusively", "replace", "createDirectory", "delete", "deleteDirectory");
    private static final ObservedStorage STORAGE = new ObservedStorage();

    @TempDir
    static Path directory;

    private static TestServer server;
    private static Catalog client;
    private static int databases;

    enum Step {
        CREATE,
        ALTER,
        COMMIT,
        ROLL_BACK,
        ROLL_BACK_SCHEMA,
        REPLACE,
        FAST_FORWARD,
        PURGE
    }

    @BeforeAll
    static void start() {
        server = TestServer.start(
                TestServer.settings(directory, null, TestServer.localCatalog(directory)), options -> STORAGE);
        client = Warehouses.open(server.clientOptions(), new ObservedStorage());
    }

    @AfterAll
    static void stop() {
        client.close();
        server.close();
    }

    private static String pathOf(TableName name) {
        return "/v1/main/databases/" + name.database() + "/tables/" + name.table();
    }

    private static TableName prepare(Step step) {
        TableName name = new TableName("d" + databases++, "t");
        client.createDatabase(name.database());
        if (step == Step.CREATE) {
            return name;
        }
        Table table = client.createTable(name, keyValue("bucket", "1", "write-only", "true"));
        insert(table, row(1, "a"));
        if (step == Step.ROLL_BACK || step == Step.FAST_FORWARD) {
            History.of(table).createTag("first");
            insert(table, row(2, "b"));
            History.of(table).createTag("second");
            insert(table, row(3, "c"));
        }
        if (step == Step.ROLL_BACK_SCHEMA || step == Step.FAST_FORWARD) {
            client.alterTable(name, SchemaChange.addColumn("a", DataTypes.INT));
            client.alterTable(name, SchemaChange.addColumn("b", DataTypes.INT));
        }
        if (step == Step.FAST_FORWARD) {
            History.of(table).createBranch("b", "first");
            client.alterTable(name.onBranch("b"), SchemaChange.addColumn("c", DataTypes.STRING));
            insert(client.table(name.onBranch("b")), row(4, "d", "e"));
        }
        return name;
    }

    /** Returns whether the server said that it was done. */
    private static boolean take(Step step, TableName name) {
        RawClient admin = server.admin();
        String path = pathOf(name);
        String schema = "'schema': {'fields': [{'id': 0, 'name': 's', 'type': 'STRING'}]}";
        try {
            int status = switch (step) {
                case CREATE ->
                    admin.post(
                                    path.substring(0, path.lastIndexOf('/')),
                                    "{'identifier': {'database': '%s', 'object': 't'}, " + schema + "}",
                                    name.database())
                            .status();
                case ALTER ->
                    admin.post(path, "{'changes': [{'action': 'renameColumn', 'fieldNames': ['v'], 'newName': 'w'}]}")
                            .status();
                case ROLL_BACK ->
                    admin.post(path + "/rollback", "{'instant': {'type': 'snapshot', 'snapshotId': 1}}")
                            .status();
                case ROLL_BACK_SCHEMA ->
                    admin.post(path + "/rollback-schema", "{'schemaId': 0}").status();
                case REPLACE ->
                    admin.post(path + "/replace", "{" + schema + "}").status();
                case FAST_FORWARD ->
                    admin.post(path + "/branches/b/forward", "{}").status();
                case COMMIT -> {
                    insert(client.table(name), row(9, "new"));
                    yield 200;
                }
                case PURGE -> {
                    client.dropTable(name);
                    server.advanceClock(Duration.ofDays(7).plusSeconds(1));
                    server.server().keepHouse();
                    yield 200;
                }
            };
            assertThat(status).isIn(200, 500);
            return status == 200;
        } catch (TarnException e) {
            return false;
        }
    }

    private static List<Object> state(TableName name) {
        if (!client.tableExists(name)) {
            return List.of();
        }
        Table table = client.table(name);
        return List.of(
                server.admin().get(pathOf(name)).ok().object("schema").list("fields"),
                Rows.sorted(read(table)),
                Arrays.toString(StoredTable.partsOf(table).snapshots().ids()),
                History.of(table).tags().stream().map(Tag::name).toList());
    }

    private static void failFrom(int call, boolean isOutage, StringBuffer story) {
        AtomicInteger left = new AtomicInteger(call);
        STORAGE.listen((operation, location, moment) -> {
            int turn = counts(operation, moment) ? left.getAndDecrement() : 1;
            if (turn == 0) {
                story.append(" (" + moment + " " + operation + " " + location + ")");
            }
            if (turn == 0 || (turn < 0 && isOutage && moment == Moment.BEFORE)) {
                throw new TarnException(ErrorCode.STORAGE, "Cannot " + operation + ".");
            }
        });
    }

    /** A read that fails after it has acted is no different. */
    private static boolean counts(String operation, Moment moment) {
        return moment == Moment.BEFORE || WRITES.contains(operation);
    }

    private static void recover() {
        STORAGE.listen((operation, location, moment) -> {});
    }

    @ParameterizedTest
    @EnumSource
    void theServerHealsByItself(Step step) {
        TableName sample = prepare(step);
        List<Object> before = state(sample);
        AtomicInteger calls = new AtomicInteger();
        STORAGE.listen((operation, location, moment) -> calls.addAndGet(counts(operation, moment) ? 1 : 0));
        assertThat(take(step, sample)).isTrue();
        recover();
        List<Object> after = state(sample);
        assertThat(after).isNotEqualTo(before);
        assertThat(calls).hasPositiveValue();

        boolean skipsNone = "all".equals(System.getProperty("tarn.faults"));
        int runs = skipsNone ? calls.get() * 2 : SAMPLES;
        for (int run = 0; run < runs; run++) {
            // The first calls only read, so the samples are from the second half.
            int call = skipsNone ? run / 2 : calls.get() * (SAMPLES + run) / (2 * SAMPLES);
            failAt(call, run % 2 == 0, step, before, after);
        }
        System.out.println(step + ": " + runs + " faults among " + calls + " calls");
    }

    @SuppressWarnings("JdkObsolete") // The server's threads add to the story.
    private static void failAt(int call, boolean isOutage, Step step, List<Object> before, List<Object> after) {
        TableName name = prepare(step);
        Location location = step == Step.PURGE ? client.table(name).location() : null;
        StringBuffer story = new StringBuffer(step + (isOutage ? ", outage" : "") + " at call " + call);
        failFrom(call, isOutage, story);
        boolean isDone = take(step, name);
        recover();
        if (!isDone && state(name).equals(before)) {
            assertThat(take(step, name)).as("%s", story).isTrue();
        }
        assertThat(state(name)).as("%s", story).isEqualTo(after);
        if (step == Step.PURGE) {
            server.server().keepHouse();
            assertThat(STORAGE.exists(location)).as("%s", story).isFalse();
        } else {
            assertThat(Warehouses.faultsOf(client.table(name))).as("%s", story).isEmpty();
        }
    }

    @Test
    void aCommitStraightToStorageOutlivesAnInterruptedRollback() {
        TableName name = prepare(Step.ROLL_BACK);
        Location location = client.table(name).location();
        STORAGE.listen((operation, file, moment) -> {
            if (operation.equals("delete") && file.name().equals("snapshot-2")) {
                throw new TarnException(ErrorCode.STORAGE, "Cannot delete.");
            }
        });
        assertThat(take(Step.ROLL_BACK, name)).isFalse();
        recover();
        Environment direct = StoredTable.partsOf(
                        TableFixtures.catalog(directory.resolve("other")).createTable(TableFixtures.NAME, keyValue()))
                .environment();
        insert(StoredTable.open(name, location, direct).orElseThrow(), row(7, "direct"));
        assertThat(read(client.table(name))).containsExactlyInAnyOrder(row(1, "a"), row(2, "b"), row(7, "direct"));
    }
}
