package io.tarn.server;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.PolicyText.field;
import static io.tarn.testing.PolicyText.filter;
import static io.tarn.testing.PolicyText.mask;
import static io.tarn.testing.Rows.readAll;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.error.ErrorCode;
import io.tarn.operation.History;
import io.tarn.operation.Upkeep;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.testing.CatalogContract;
import io.tarn.testing.PolicyText;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tarn's client against Tarn's server. */
final class RestCatalogTest extends CatalogContract {
    private static final String TABLE = "/v1/main/databases/default/tables/t";

    private TestServer server;

    @Override
    protected Map<String, String> newCatalog() {
        server = TestServer.start(directory);
        return server.clientOptions();
    }

    @Override
    protected boolean deletesDroppedFiles() {
        return false;
    }

    @Override
    protected Location externalRoot() {
        return Location.of(directory.resolve("external"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aShortListingIsTheServersAndALongOneTheClients() throws IOException {
        Table table = catalog.createTable(
                NAME, TableDefinition.of(keyValue().columns()).partitionedBy("k"));
        BatchBuilder rows = new BatchBuilder(table.schema().columns());
        IntStream.range(0, 101).forEach(k -> rows.add(k, "a"));
        table.write(rows.build());
        assertThat(catalog.listPartitions(NAME)).hasSize(101);
        table.newCommit().overwrite(Predicate.equal("k", 0)).commit();
        assertThat(catalog.listPartitions(NAME)).hasSize(100);

        // The server remembers the partitions of a snapshot. A client that loads the table would fail.
        Files.writeString(LocalStorage.pathOf(table.location().child("schema/schema-0")), "damaged");
        assertThat(catalog.listPartitions(NAME)).hasSize(100);
        assertThat(catalog.listSnapshots(NAME)).hasSize(2);
    }

    @Test
    void tagsBranchesAndRollsBack() {
        Table table = catalog.createTable(NAME, keyValue());
        History history = History.of(table);
        insert(table, row(1, "a"));
        assertThat(history.createTag("v 1+", null, Duration.ofDays(1)).retention())
                .isEqualTo(Duration.ofDays(1));
        assertFails(ErrorCode.ALREADY_EXISTS, () -> history.createTag("v 1+"), "v 1+");
        insert(table, row(2, "b"));
        history.rollbackToTag("v 1+");
        assertThat(read(table)).containsExactly(row(1, "a"));

        history.createBranch("b", "v 1+");
        insert(catalog.table("t$branch_b"), row(3, "c"));
        catalog.alterTable(NAME.onBranch("b"), SchemaChange.addColumn("n", DataTypes.INT));
        assertThat(history.fastForward("b").id()).isEqualTo(2);
        history.deleteBranch("b");
        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a", null), row(3, "c", null));

        Upkeep.of(catalog.table(NAME)
                        .withOptions(Map.of("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1")))
                .expireSnapshots();
        assertThat(read(catalog.table("t$snapshots"))).hasSize(1);
        assertThat(History.of(catalog.table(NAME)).rollbackTo(1).id()).isOne();
        history.deleteTag("v 1+");
        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a", null));
        assertThat(history.tags()).isEmpty();
        assertThat(history.branches()).isEmpty();
    }

    @Test
    void aReaderSeesItsPartAndChangesNothing() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "apple"), row(2, "bean"));
        try (Catalog own = openAsAnn()) {
            assertFails(ErrorCode.ACCESS_DENIED, () -> own.table(NAME), "ann");
            server.grant("ann", "SELECT", "TABLE", "default.t");
            Table table = own.table(NAME);
            assertThat(read(table)).hasSize(2);

            addPolicy("rowFilter", Map.of("predicate", filter("k", "LESS_THAN", 2)));
            addPolicy("columnMask", Map.of("onColumn", "v", "transform", mask("SUBSTRING", field("v"), 1, 1)));

            assertThat(read(table)).containsExactly(row(1, "a"));
            assertFails(ErrorCode.ACCESS_DENIED, () -> insert(table, row(3, "c")), "Nothing was committed");
            assertFails(ErrorCode.ACCESS_DENIED, () -> History.of(table).createTag("v1"), "ann");
        }
        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "apple"), row(2, "bean"));
    }

    private Catalog openAsAnn() {
        String token = server.newUser("ann");
        server.grant("ann", "LIST", "DATABASE", "default");
        return open(Map.of("token", token));
    }

    private void addPolicy(String kind, Object policy) {
        server.admin()
                .send("POST", TABLE + "/policies", PolicyText.text(Map.of("principal", "ann", kind, policy)))
                .ok();
    }

    @Test
    void aColumnGrantOpensThoseColumnsOnly() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "apple"));
        try (Catalog own = openAsAnn()) {
            server.admin()
                    .post(
                            "/v1/main/permissions/grant",
                            "{'resource': {'type': 'COLUMN', 'database': 'default', 'table': 't'}, 'access': 'SELECT', 'principal': 'ann', 'columns': {'columnNames': ['k']}}")
                    .ok();
            Scan keys = own.table(NAME).newScan().select("k");

            assertThat(readAll(keys.read())).containsExactly(row(1));
            assertFails(ErrorCode.ACCESS_DENIED, keys.filter(Predicate.equal("v", "apple"))::read, "column v");
            assertFails(ErrorCode.ACCESS_DENIED, () -> read(own.table("t$files")), "column v");
            assertFails(ErrorCode.ACCESS_DENIED, own.table(NAME)::newLookup, "column v");
        }
    }

    @Test
    void aWrongTokenIsRefusedAtOnce() {
        assertFails(ErrorCode.UNAUTHENTICATED, () -> open(Map.of("token", "not-the-token")), "credentials", "request ");
    }
}
