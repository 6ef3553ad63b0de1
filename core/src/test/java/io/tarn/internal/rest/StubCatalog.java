package io.tarn.internal.rest;

import io.tarn.catalog.Catalog;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.testing.RecordingServer;
import io.tarn.testing.RecordingServer.Answer;
import io.tarn.testing.RecordingServer.Request;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The least server that can hold the table {@code default.t}, in a local directory, with answers that a test can bend. */
final class StubCatalog implements AutoCloseable {
    final RecordingServer server = new RecordingServer();

    /** The table without the server. */
    final Catalog direct;

    volatile String tableId = "first";
    volatile Map<String, String> config = Map.of();
    volatile boolean isExternal;

    /** The answer to {@code auth}; null while the table is not guarded. */
    volatile Object policy;

    private final Map<String, Function<Request, Answer>> overrides = new ConcurrentHashMap<>();

    StubCatalog(Path warehouse) {
        direct = TableFixtures.catalog(warehouse);
        server.answer(request ->
                overrides.getOrDefault(lastSegment(request), this::answer).apply(request));
    }

    /** Answers the calls whose path ends in a word differently. */
    void on(String word, Function<Request, Answer> handler) {
        overrides.put(word, handler);
    }

    List<Request> requests(String word) {
        return server.requests().stream()
                .filter(request -> lastSegment(request).equals(word))
                .toList();
    }

    Map<String, String> options() {
        return Map.of("metastore", "rest", "uri", server.uri(), "token", "test-token");
    }

    Answer answer(Request request) {
        String word = lastSegment(request);
        if (word.equals("config")) {
            return Answer.ok(Map.of("defaults", Map.of("prefix", "p"), "overrides", config));
        }
        if (word.equals("tables") && request.method().equals("POST")) {
            direct.createTable(
                    TableFixtures.NAME, DefinitionJson.definition(request.json().object("schema")));
        }
        if (!request.path().contains("/tables/")) {
            return Answer.ok(Map.of());
        }
        if (!request.path().matches(".*/tables/t(/.*)?") || !direct.tableExists(TableFixtures.NAME)) {
            return Answer.error(404, "TABLE", "No such table.");
        }
        if (request.method().equals("DELETE")) {
            direct.dropTable(TableFixtures.NAME);
            return Answer.ok(Map.of());
        }
        TableStore store = StoredTable.partsOf(direct.table(TableFixtures.NAME));
        return switch (word) {
            case "t" ->
                Answer.ok(Map.of(
                        "id",
                        tableId,
                        "name",
                        "t",
                        "path",
                        store.paths().root().toString(),
                        "isExternal",
                        isExternal,
                        "schema",
                        DefinitionJson.toTree(store.schema()
                                .withOptions(Map.of("query-auth.enabled", String.valueOf(policy != null))))));
            case "auth" -> Answer.ok(policy);
            case "snapshot" ->
                found(store.snapshots().latest().map(latest -> Map.of("snapshot", SnapshotJson.toTree(latest))));
            case "commit" ->
                request.json().text("tableId").equals(tableId)
                        ? Answer.ok(Map.of(
                                "success",
                                store.snapshots()
                                        .publish(SnapshotJson.fromTree(
                                                request.json().object("snapshot")))))
                        : Answer.error(404, "TABLE", "Another table has that name.");
            default -> found(store.snapshots().find(Long.parseLong(word)).map(SnapshotJson::toTree));
        };
    }

    private static Answer found(Optional<?> snapshot) {
        return snapshot.map(tree -> Answer.ok(Map.of("snapshot", tree)))
                .orElse(Answer.error(404, "SNAPSHOT", "No snapshot."));
    }

    private static String lastSegment(Request request) {
        return request.path().substring(request.path().lastIndexOf('/') + 1);
    }

    @Override
    public void close() {
        server.close();
        direct.close();
    }
}
