package io.tarn.internal.rest;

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
import io.tarn.internal.json.JsonObject;
import io.tarn.operation.History;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.RecordingServer;
import io.tarn.testing.RecordingServer.Answer;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits through a server whose answers get lost, and which has none of Tarn's additions. */
final class RestCommitTest {
    private StubCatalog stub;
    private Catalog catalog;

    @BeforeEach
    void start(@TempDir Path warehouse) {
        stub = new StubCatalog(warehouse);
        catalog = Tarn.catalog(stub.options());
    }

    @AfterEach
    void stop() {
        catalog.close();
        stub.close();
    }

    @Test
    void sendsTheTablesIdTheBaseAndEachPartitionsChange() {
        Table table = catalog.createTable(
                NAME, TableDefinition.of(keyValue().columns()).partitionedBy("v"));
        insert(table, row(1, "a/b"), row(2, "a/b"), row(3, null));
        String base = table.latestSnapshot().orElseThrow().uuid();

        table.newCommit().overwrite(Predicate.equal("v", "a/b")).commit();

        List<JsonObject> commits = stub.requests("commit").stream()
                .map(RecordingServer.Request::json)
                .toList();
        assertThat(commits).extracting(json -> json.text("tableId")).containsOnly("first");
        assertThat(commits)
                .extracting(json -> json.findText("baseSnapshotUuid"))
                .containsExactly(null, base);
        assertThat(statistics(commits.get(0)))
                .containsExactlyInAnyOrder("{v=a/b} 2 1", "{v=__DEFAULT_PARTITION__} 1 1");
        assertThat(statistics(commits.get(1))).containsExactly("{v=a/b} -2 -1");
    }

    private static List<String> statistics(JsonObject commit) {
        return commit.list("statistics").stream()
                .map(JsonObject::of)
                .map(json -> json.textMap("spec") + " " + json.number("recordCount") + " " + json.number("fileCount"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLostAnswerNeitherLosesNorDoublesACommit(boolean isCarriedOut) {
        Table table = catalog.createTable(NAME, TableDefinition.of(keyValue().columns()));
        stub.on("commit", request -> {
            boolean isFirst = stub.requests("commit").size() == 1;
            Answer answer = isFirst && !isCarriedOut ? Answer.HANG_UP : stub.answer(request);
            return isFirst ? Answer.HANG_UP : answer;
        });

        insert(table, row(1, "a"));

        assertThat(read(table)).containsExactly(row(1, "a"));
    }

    @Test
    void anUnknownOutcomeKeepsTheFiles() {
        Table table = catalog.createTable(NAME, keyValue());
        stub.on(
                "commit",
                request -> stub.requests("commit").size() == 1
                        ? Answer.error(500, "", "Oops.")
                        : Answer.ok(Map.of("success", false)));

        assertFails(ErrorCode.COMMIT_UNKNOWN, () -> insert(table, row(1, "a")), "may or may not");

        stub.answer(stub.requests("commit").get(0));
        assertThat(read(table)).containsExactly(row(1, "a"));
    }

    @Test
    void aRefusalIsFinalAndLeavesNoFile() {
        Table table = catalog.createTable(NAME, keyValue());
        stub.on("commit", request -> Answer.error(403, "TABLE", "You may only read."));

        assertFails(ErrorCode.ACCESS_DENIED, () -> insert(table, row(1, "a")), "Nothing was committed", "only read");

        assertThat(stub.requests("commit")).hasSize(1);
        assertThat(TableFixtures.filesIn(LocalStorage.pathOf(table.location())))
                .singleElement()
                .asString()
                .endsWith("schema-0");
    }

    @Test
    void aHandleNeverReachesTheTableThatTookItsName() {
        Table old = catalog.createTable(NAME, keyValue());
        stub.on("commit", request -> {
            stub.tableId = "second";
            return stub.answer(request);
        });

        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(1, "a")), "replaced");
        assertFails(ErrorCode.COMMIT_CONFLICT, old::latestSnapshot, "replaced");
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> read(old), "replaced");
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> History.of(old).createBranch("b", null), "replaced");
        assertThat(catalog.table(NAME).latestSnapshot()).isEmpty();
    }

    @Test
    void theLatestSnapshotIsTheServersWhateverStorageHas() throws IOException {
        Table table = catalog.createTable(NAME, keyValue());
        insert(table, row(1, "a"));
        insert(table, row(2, "b"));
        Answer newest = stub.answer(stub.requests("snapshot").get(0));
        stub.on("snapshot", request -> newest);

        Files.delete(LocalStorage.pathOf(table.location()).resolve("snapshot/snapshot-2"));

        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a"), row(2, "b"));
    }

    @Test
    void anExternalTableNeedsTheServerOnlyForItsName() {
        stub.isExternal = true;
        stub.config = Map.of("data-token.enabled", "true");
        try (Catalog withTokens = Tarn.catalog(stub.options())) {
            Table table = withTokens.createTable(NAME, keyValue());
            insert(table, row(1, "a"));
            History.of(table).createTag("v1");

            assertThat(read(table)).containsExactly(row(1, "a"));
            assertThat(stub.server.requests())
                    .noneMatch(request -> request.path().contains("/tables/t/"));
        }
    }

    @Test
    void withoutStagingATableThatCannotBeFilledIsDropped() {
        assertFails(
                ErrorCode.INVALID_DATA,
                () -> catalog.createFilledTable(NAME, keyValue(), table -> {
                    insert(table, row(1, "a"));
                    throw TarnException.invalidData("bad");
                }),
                "bad");
        assertThat(catalog.tableExists(NAME)).isFalse();

        catalog.createFilledTable(NAME, keyValue(), table -> {
            insert(table, row(2, "b"));
            return true;
        });
        assertThat(read(catalog.table(NAME))).containsExactly(row(2, "b"));
    }

    @Test
    void aChangeThatWouldLoseValuesIsNotSent() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "long"));
        stub.server.requests().clear();

        assertFails(
                ErrorCode.INVALID_DATA,
                () -> catalog.alterTable(NAME, SchemaChange.retypeColumn("v", DataTypes.varchar(2))),
                "long");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.alterTable(NAME, new SchemaChange.DropPrimaryKey()),
                "empty table");

        assertThat(stub.server.requests()).allMatch(request -> request.method().equals("GET"));
    }
}
