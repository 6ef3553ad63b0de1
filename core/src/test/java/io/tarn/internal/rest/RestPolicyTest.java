package io.tarn.internal.rest;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.PolicyText.field;
import static io.tarn.testing.PolicyText.filter;
import static io.tarn.testing.PolicyText.mask;
import static io.tarn.testing.Rows.readAll;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.operation.Check;
import io.tarn.operation.Diff;
import io.tarn.operation.History;
import io.tarn.operation.ProgressListener;
import io.tarn.operation.TablePartitions;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.table.ChangeStream;
import io.tarn.table.KeyLookup;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.testing.Changes;
import io.tarn.testing.PolicyText;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every way of reading, for a caller who may see the region eu and the first letter of each secret. */
final class RestPolicyTest {
    private static final String INITIAL = mask("SUBSTRING", field("secret"), 1, 1);
    private static final List<List<Object>> VISIBLE = List.of(row(1, "eu", "a"), row(3, "eu", "c"));

    private StubCatalog stub;
    private Catalog catalog;
    private Table whole;
    private Table table;

    @BeforeEach
    void start(@TempDir Path warehouse) {
        stub = new StubCatalog(warehouse);
        whole = stub.direct.createTable(
                NAME,
                TableDefinition.of(
                                Field.of("k", DataTypes.INT),
                                Field.of("region", DataTypes.STRING),
                                Field.of("secret", DataTypes.STRING.notNull()))
                        .withPrimaryKey("k", "region")
                        .partitionedBy("region"));
        insert(whole, row(1, "eu", "apple"), row(2, "us", "bean"));
        insert(whole, row(3, "eu", "corn"), row(4, "us", "date"));
        impose(Map.of("secret", INITIAL), filter("region", "EQUAL", "eu"));
        catalog = Tarn.catalog(stub.options());
        table = catalog.table(NAME);
    }

    @AfterEach
    void stop() {
        catalog.close();
        stub.close();
    }

    private void impose(Map<String, String> masks, String... filters) {
        stub.policy = Map.of("filter", List.of(filters), "columnMasking", masks);
    }

    @Test
    void scansCountsAndFiltersSeeOnlyWhatIsAllowed() {
        assertThat(read(table)).isEqualTo(VISIBLE);
        assertThat(readAll(table.newScan().select().read())).hasSize(2);
        assertThat(read(table, Predicate.equal("secret", "apple"))).isEmpty();
        assertThat(read(table, Predicate.equal("secret", "a"))).containsExactly(row(1, "eu", "a"));
        assertThat(readAll(table.newScan().atSnapshot(1).read())).containsExactly(row(1, "eu", "a"));
        assertThat(read(table.withOptions(Map.of("query-auth.enabled", "false"))))
                .isEqualTo(VISIBLE);
        assertThat(readAll(BatchReader.concat(whole.newScan().plan(), table.newScan()::read)))
                .isEqualTo(VISIBLE);
    }

    @Test
    void filtersReadStoredValuesAndTheServerLearnsWhichColumnsAreUsed() {
        impose(
                Map.of("secret", mask("NULL"), "region", mask("UPPER", field("region"))),
                filter("secret", "LIKE", "%a_"));

        assertThat(readAll(table.newScan()
                        .select("secret")
                        .filter(Predicate.equal("region", "US"))
                        .read()))
                .containsExactly(row((Object) null));
        assertThat(stub.requests("auth").get(0).json().texts("select")).containsExactly("region", "secret");
        assertThat(read(table, Predicate.isNull("secret"))).containsExactly(row(2, "US", null));
        assertThat(table.newScan().outputType().typeAt(2).nullable()).isTrue();
    }

    @Test
    void changesAndLookupsSeeOnlyWhatIsAllowed() {
        assertThat(read(table.withOptions(Map.of("incremental-between", "1,2"))))
                .containsExactly(row(3, "eu", "c"));
        assertThat(readAll(Diff.between(table, "1", "2").read())).containsExactly(row(3, "eu", "c"));
        assertThat(read(catalog.table("t$audit_log")))
                .containsExactly(row("+I", 1, "eu", "a"), row("+I", 3, "eu", "c"));
        whole.planCompaction().run();
        assertThat(read(catalog.table("t$ro"))).isEqualTo(VISIBLE);
        try (KeyLookup lookup = table.newLookup()) {
            KeyLookup.Matches found = lookup.getAll(
                    new BatchBuilder(lookup.keyType()).add(2, "us").add(3, "eu").build());
            assertThat(found.rows().rows()).containsExactly(row(3, "eu", "c"));
            assertThat(found.keyRows()).containsExactly(1);
            impose(Map.of("k", mask("NULL")));
            assertFails(ErrorCode.ACCESS_DENIED, lookup::refresh, "masked key");
        }
    }

    @Test
    void aStreamObeysItsPolicyAndStopsWhenThatChanges() {
        StreamScan scan = table.newStreamScan();
        ChangeStream stream = scan.open();
        assertThat(Changes.drain(scan, stream)).hasSize(2);
        insert(whole, row(5, "eu", "egg"), row(6, "us", "fig"));
        assertThat(Changes.drain(scan, stream)).singleElement().asString().endsWith("5, eu, e]");

        impose(Map.of(), filter("secret", "EQUAL", "egg"));

        assertFails(ErrorCode.ACCESS_DENIED, stream::next, "have changed");
        assertFails(ErrorCode.INVALID_ARGUMENT, scan::open, "would go unnoticed");
    }

    @Test
    void statisticsAndRowLevelChangesAreRefused() {
        Stream.<Runnable>of(
                        () -> read(catalog.table("t$files")),
                        () -> read(catalog.table("t$manifests")),
                        () -> read(catalog.table("t$partitions")),
                        () -> new TablePartitions(table).list(Predicate.and()),
                        () -> catalog.listPartitions(NAME),
                        () -> Check.run(table, ProgressListener.NONE),
                        table::editor,
                        () -> table.newCommit().overwriteAll().commit(),
                        () -> History.of(table).rollbackTo(1),
                        () -> catalog.alterTable(NAME, SchemaChange.retypeColumn("secret", DataTypes.INT)))
                .forEach(action -> assertFails(ErrorCode.ACCESS_DENIED, action::run, "applies to you"));
        assertThat(readAll(catalog.table("t$snapshots")
                        .newScan()
                        .select("snapshot_id", "total_record_count")
                        .read()))
                .containsExactly(row(1L, null), row(2L, null));
    }

    @Test
    void writingAndCompactingKeepHiddenRowsAndValues() {
        insert(table, row(5, "eu", "egg"));
        table.planCompaction().run();

        assertThat(read(whole)).hasSize(5).contains(row(1, "eu", "apple"), row(4, "us", "date"));
    }

    @Test
    void aHandleFromBeforeThePolicyObeysIt() {
        Object policy = stub.policy;
        stub.policy = null;
        Table early = catalog.table(NAME);
        assertThat(read(early)).hasSize(4);

        stub.policy = policy;

        assertFails(ErrorCode.ACCESS_DENIED, () -> read(early), "just been masked");
        assertThat(read(early)).isEqualTo(VISIBLE);
    }

    @Test
    void anOlderNameOfAMaskedColumnShowsNothing() {
        stub.direct.alterTable(NAME, SchemaChange.renameColumn("secret", "hidden"));
        impose(Map.of("hidden", mask("NULL")));

        assertFails(ErrorCode.ACCESS_DENIED, () -> read(table), "'hidden'");
        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> readAll(catalog.table(NAME).newScan().atSnapshot(1).read()),
                "'hidden'");
    }

    @Test
    void aPolicyThatCannotBeObeyedShowsNothing() {
        impose(Map.of("secret", mask("SHA2", field("secret"))));
        assertFails(ErrorCode.UNSUPPORTED, () -> read(table), "SHA2");
        impose(Map.of(), filter("region", "NOT_SIMILAR", "eu"));
        assertFails(ErrorCode.UNSUPPORTED, () -> read(table), "NOT_SIMILAR");
        impose(Map.of("absent", mask("NULL")));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> read(table), "absent");
        impose(Map.of("k", PolicyText.text(Map.of("name", "FIELD_REF", "fieldRef", field("secret")))));
        assertThatThrownBy(() -> read(table))
                .hasMessageContaining("cannot be computed")
                .hasNoCause();
    }

    @Test
    void anotherCatalogDoesNotReadAGuardedTable() {
        Table guarded = stub.direct.alterTable(NAME, new SchemaChange.SetOption("query-auth.enabled", "true"));

        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> read(guarded.withOptions(Map.of("query-auth.enabled", "false"))),
                "REST catalog");
        assertFails(ErrorCode.UNSUPPORTED, guarded::editor, "REST catalog");
    }
}
