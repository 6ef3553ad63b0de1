package io.tarn.compat;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.error.ErrorCode;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.table.Commit;
import io.tarn.table.Table;
import io.tarn.testing.Python;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of Paimon's clients, unmodified, through Tarn's server. */
final class ServedClientsTest extends Served {
    private final String toured = database + "_tour";

    static void pythonTour(Map<String, String> options, String... words) {
        Python.runWithPaimon(
                "compat/src/test/python/pypaimon_tour.py",
                Stream.concat(Stream.of(words), options.entrySet().stream()).toArray());
    }

    private void assertTarnReadsWhatIsKept() throws Exception {
        assertThat(tarn.read(new TableName(toured, "kept"))).containsExactlyInAnyOrderElementsOf(PaimonTour.KEPT);
        assertThat(Warehouses.faultsOf(tarn.catalog().table(toured + ".kept"))).isEmpty();
    }

    private Map<String, String> signedBy(String algorithm) {
        JsonObject key = server.admin()
                .post("/admin/credentials", "{'principal': 'admin', 'dlf': true}")
                .ok();
        Map<String, String> options = new HashMap<>(server.clientOptions());
        options.remove("token");
        options.putAll(Map.of(
                "token.provider",
                "dlf",
                "dlf.region",
                "local",
                "dlf.signing-algorithm",
                algorithm,
                "dlf.access-key-id",
                key.text("id"),
                "dlf.access-key-secret",
                key.text("secret")));
        return options;
    }

    @ParameterizedTest
    @ValueSource(strings = {"bearer", "default", "openapi", "openapi-v4"})
    void java(String signer) throws Exception {
        PaimonTour.run(directory, signer.equals("bearer") ? server.clientOptions() : signedBy(signer), toured);
        assertTarnReadsWhatIsKept();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bearer", "default"})
    void oldJava(String signer) throws Exception {
        OldPaimon.tour(directory, signer.equals("bearer") ? server.clientOptions() : signedBy(signer), toured);
        assertTarnReadsWhatIsKept();
    }

    @Test
    void python() throws Exception {
        pythonTour(server.clientOptions(), toured);
        assertTarnReadsWhatIsKept();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "openapi", "openapi-v4"})
    void signaturesCoverOddNamesAndNeedTheRightSecret(String signer) throws Exception {
        Map<String, String> options = signedBy(signer);
        PaimonEngine signed = new PaimonEngine(directory, options);
        signed.create(new TableName(database, "a b+c~*é"), keyValue());
        assertThat(signed.catalog()
                        .listTablesPaged(database, 5, null, "a b+c~*%", null)
                        .getElements())
                .containsExactly("a b+c~*é");
        assertThat(signed.read(new TableName(database, "a b+c~*é"))).isEmpty();
        options.put("dlf.access-key-secret", "wrong");
        refused(
                org.apache.paimon.rest.exceptions.NotAuthorizedException.class,
                () -> new PaimonEngine(directory, options));
    }

    @Test
    void bothSystemsAppendAtOnce() throws Exception {
        paimon.create(
                name,
                TableKind.APPEND
                        .simple()
                        .withOptions(Map.of("commit.max-retries", "1000", "commit.max-retry-wait", "20 ms")));
        RacingAppends.check(name, List.of(paimon, tarn), key -> row(key, key % 2, "v"));
    }

    @Test
    void bothSystemsWriteKeysOfTheirOwnPartitionsAtOnce() throws Exception {
        paimon.create(
                name,
                TableKind.FIXED_BUCKETS
                        .simple()
                        .withOptions(Map.of("commit.max-retries", "1000", "commit.max-retry-wait", "20 ms")));
        RacingAppends.check(name, List.of(paimon, tarn), key -> row(key, key / RacingAppends.COMMITS, "v"));
    }

    @Test
    void aWriterOfADroppedTableCannotCommitToItsSuccessor() throws Exception {
        paimon.create(name, keyValue("bucket", "1", "commit.max-retries", "0"));
        FileStoreTable old = paimon.table(name);
        Table tarnsOld = tarn.catalog().table(name);
        Commit prepared =
                tarnsOld.newCommit().add(TableFixtures.prepare(tarnsOld, TableFixtures.batch(tarnsOld, row(2, "old"))));
        BatchWriteBuilder builder = old.newBatchWriteBuilder();
        try (BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            write.write(PaimonValues.toRow(old.rowType(), row(1, "old")));
            catalog.dropTable(id, false);
            paimon.create(name, keyValue("bucket", "1"));
            assertThatThrownBy(() -> commit.commit(write.prepareCommit()))
                    .hasStackTraceContaining("dropped and created again");
        }
        assertFails(ErrorCode.COMMIT_CONFLICT, prepared::commit, "dropped");
        assertThat(catalog.loadSnapshot(id)).isEmpty();
        assertThat(paimon.read(name)).isEmpty();
    }

    @Test
    void theWarehouseIsDecodedOnce() {
        Map<String, String> options = new HashMap<>(server.clientOptions());
        options.put("warehouse", "s3://b/x y+z%20");
        assertThatThrownBy(() -> new PaimonEngine(directory, options))
                .hasMessageContaining("no catalog 's3://b/x y+z%20'");
        assertThatThrownBy(() -> new TarnEngine(directory, options).catalog().listDatabases())
                .hasMessageContaining("no catalog 's3://b/x y+z%20'");
    }

    @Test
    void aListingIsWholeAndEndsWhenMostOfItIsHidden() throws Exception {
        Map<String, String> options = server.clientOptions(server.newUser(database));
        server.grant(database, "DESCRIBE", "DATABASE", database);
        server.grant(database, "ALL", "DATABASE", "default");
        server.grant(database, "CREATEDATABASE", "CATALOG", "");
        Catalog limited = new PaimonEngine(directory, options).catalog();
        for (int i = 0; i < 9; i++) {
            tarn.create(new TableName(database, "t" + i), keyValue());
        }
        assertThat(paged((size, token) -> limited.listTablesPaged(database, size, token, null, null)))
                .isEmpty();
        List<String> shown = List.of("t3", "t4", "t8");
        shown.forEach(table -> server.grant(database, "SELECT", "TABLE", database + "." + table));
        assertThat(paged((size, token) -> limited.listTablesPaged(database, size, token, null, null)))
                .isEqualTo(shown);
        try (var own = Tarn.catalog(options)) {
            assertThat(own.listTables(database)).isEqualTo(shown);
        }
    }
}
