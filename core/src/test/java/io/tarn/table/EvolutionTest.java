package io.tarn.table;

import static io.tarn.schema.SchemaChange.addColumn;
import static io.tarn.schema.SchemaChange.dropColumn;
import static io.tarn.schema.SchemaChange.renameColumn;
import static io.tarn.schema.SchemaChange.retypeColumn;
import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.types.DataTypes.BIGINT;
import static io.tarn.types.DataTypes.INT;
import static io.tarn.types.DataTypes.STRING;
import static io.tarn.types.DataTypes.TINYINT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.History;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.SchemaChange.ResetOption;
import io.tarn.schema.SchemaChange.SetOption;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Altering a table that has rows. */
final class EvolutionTest {
    private static final List<String> V = List.of("v");

    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();
    private Catalog catalog;

    @BeforeEach
    void openCatalog() {
        catalog = TableFixtures.catalog(warehouse, storage, new MemoryBudget(1 << 28, 2));
    }

    private Table create(DataType type, String... options) {
        return catalog.createTable(
                NAME,
                TableDefinition.of(Field.of("k", INT), Field.of("v", type))
                        .withPrimaryKey("k")
                        .withOptions(keyValue(options).options()));
    }

    private Table alter(SchemaChange... changes) {
        return catalog.alterTable(NAME, changes);
    }

    private List<List<Object>> read(Predicate... filters) {
        return TableFixtures.read(catalog.table(NAME), Predicate.and(filters));
    }

    private void compact() {
        catalog.table(NAME).planCompaction().run();
    }

    private void assertRefused(ErrorCode code, SchemaChange change, String... message) {
        TableSchema before = catalog.table(NAME).schema();
        assertFails(code, () -> alter(change), message);
        assertThat(catalog.table(NAME).schema()).isEqualTo(before);
    }

    /** Runs an action just before the next file of a kind is published. */
    private void beforePublishing(String prefix, Runnable action) {
        AtomicBoolean pending = new AtomicBoolean(true);
        storage.listen((operation, location, moment) -> {
            if (location.name().startsWith(prefix)
                    && operation.equals("createExclusively")
                    && pending.getAndSet(false)) {
                action.run();
            }
        });
    }

    @Test
    void columnsAreIds() {
        insert(create(INT), row(1, 5));
        alter(renameColumn("v", "b"), renameColumn("k", "id"));
        assertThat(read(Predicate.equal("b", 5), Predicate.equal("id", 1))).containsExactly(row(1, 5));
        alter(dropColumn("b"), addColumn("b", INT));
        assertThat(read()).containsExactly(row(1, null));
    }

    @Test
    void aMissingColumnIsNull() {
        insert(create(INT), row(1, 1), row(2, 2), row(3, 3));
        alter(addColumn("n", STRING));
        assertThat(read(Predicate.isNull("n"))).hasSize(3);
        assertRefused(
                ErrorCode.INVALID_DATA, new SchemaChange.SetNullable(List.of("n"), false), "'n' cannot be NOT NULL");
    }

    @Test
    void filtersUseTheNewTypeAndAWideningStillPrunes() {
        insert(create(INT), row(1, 42));
        Table table = alter(retypeColumn("v", DataTypes.decimal(12, 2)));
        assertThat(table.newScan().filter(Predicate.equal("v", 43)).plan()).isEmpty();
        alter(retypeColumn("v", DataTypes.decimal(6, 2)));
        BigDecimal above = new BigDecimal("42.01");
        assertThat(read(Predicate.less("v", above))).containsExactly(row(1, new BigDecimal("42.00")));
        assertThat(read(Predicate.equal("v", above))).isEmpty();
    }

    @Test
    void oldBoundsDoNotPruneText() {
        insert(create(INT), row(1, 9), row(2, 10));
        alter(retypeColumn("v", STRING));
        assertThat(read(Predicate.equal("v", "10"))).containsExactly(row(2, "10"));
    }

    @Test
    void optionsFollowARenameAndBlockADrop() {
        insert(
                create(INT, "sequence.field", "v", "bucket", "2", "bucket-key", "k", "fields.v.stats-mode", "none"),
                row(1, 5));
        Table table = alter(renameColumn("v", "at"), renameColumn("k", "v"));
        assertThat(table.schema().options())
                .isEqualTo(Map.of(
                        "sequence.field", "at", "bucket", "2", "bucket-key", "v", "fields.at.stats-mode", "none"));
        insert(table, row(1, 4));
        assertThat(read()).containsExactly(row(1, 5));
        assertRefused(ErrorCode.INVALID_ARGUMENT, dropColumn("at"), "sequence.field", "fields.at.stats-mode");
        assertRefused(ErrorCode.INVALID_ARGUMENT, dropColumn("v"), "primary key");
    }

    @Test
    void narrowingLooksAtHiddenVersions() {
        Table table = create(INT);
        insert(table, row(1, 300));
        insert(table, row(1, 3));
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", TINYINT), "'300' would become '44'");
        compact();
        alter(retypeColumn("v", TINYINT));
        assertThat(read()).containsExactly(row(1, (byte) 3));
    }

    @Test
    void aChainOfChangesStartsAtEachFilesType() {
        insert(create(INT), row(1, 5));
        alter(retypeColumn("v", DataTypes.decimal(12, 2)));
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", STRING), "'5.00' would become '5'");
    }

    @Test
    void valuesThatWouldOnlySeemToFitAreRefused() {
        insert(create(STRING), row(1, "007"));
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", INT), "'007' would become '7'");
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", DataTypes.character(4)), "'007 '");
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", DataTypes.DATE), "'007' cannot be read as DATE");
        insert(
                alter(addColumn("big", BIGINT), addColumn("b", DataTypes.BYTES)),
                row(2, null, Long.MAX_VALUE, "abc".getBytes(UTF_8)));
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("big", DataTypes.DOUBLE), "9223372036854775807");
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("b", DataTypes.varchar(2)), "'abc'");
    }

    @Test
    void aSumThatIsInNoFileMustFitToo() {
        Table table = create(INT, "merge-engine", "aggregation", "fields.v.aggregate-function", "sum");
        insert(table, row(1, 100));
        insert(table, row(1, 100));
        assertRefused(ErrorCode.INVALID_ARGUMENT, retypeColumn("v", TINYINT), "compaction");
        assertRefused(ErrorCode.INVALID_ARGUMENT, new SetOption("fields.v.aggregate-function", "max"), "compaction");
        assertRefused(ErrorCode.INVALID_ARGUMENT, new SetOption("changelog-producer", "lookup"), "compaction");
        alter(addColumn("n", INT));
        alter(new SetOption("fields.n.aggregate-function", "sum"), retypeColumn("v", BIGINT));
        compact();
        assertRefused(ErrorCode.INVALID_DATA, retypeColumn("v", TINYINT), "'200'");
        insert(alter(new SetOption("changelog-producer", "lookup")), row(1, 1L, 2));
        assertThat(read()).containsExactly(row(1, 201L, 2));
    }

    @Test
    void nestedFieldsChangeThroughArraysAndMaps() {
        RowType point = DataTypes.row(Field.of("x", INT), Field.of("y", INT));
        insert(create(DataTypes.map(STRING, DataTypes.array(point))), row(1, Map.of("a", row(row(1, 300), null))));
        List<String> y = List.of("v", "value", "element", "y");
        assertRefused(ErrorCode.INVALID_DATA, new SchemaChange.Retype(y, TINYINT), "'v.value.element.y'", "300");
        assertRefused(ErrorCode.INVALID_DATA, new SchemaChange.SetNullable(y.subList(0, 3), false), "NULL");
        alter(
                new SchemaChange.SetNullable(y, false),
                new SchemaChange.Retype(y, STRING),
                new SchemaChange.Move(y, null),
                new SchemaChange.Add(y.subList(0, 3), Field.of("z", INT)),
                new SchemaChange.Rename(y, "w"));
        assertThat(read()).containsExactly(row(1, Map.of("a", row(row("300", 1, null), null))));
        assertRefused(ErrorCode.INVALID_ARGUMENT, retypeColumn("v", DataTypes.map(INT, INT)), "no such cast");
    }

    @Test
    void anOldWriterCommitsOnlyWhatStillFits() {
        Table old = create(INT);
        alter(retypeColumn("v", TINYINT), new SchemaChange.SetNullable(V, false));
        insert(old, row(1, 7));
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(2, 300)), "altered", "'300'");
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(2, null)), "NOT NULL");
        assertThat(read()).containsExactly(row(1, (byte) 7));
    }

    @Test
    void rowsThatMustBeWrittenAgainAreNotCastOnTheWay() {
        Table old = create(INT);
        CommitMessage late = TableFixtures.prepare(old, TableFixtures.batch(old, row(1, 300)));
        Table narrow = alter(retypeColumn("v", TINYINT));
        insert(narrow, row(1, 1));
        assertFails(
                ErrorCode.COMMIT_CONFLICT, () -> narrow.newCommit().add(late).commit(), "'300'");
    }

    @Test
    void aRollbackBringsBackOnlyValuesThatFit() {
        Table table = create(INT);
        insert(table, row(1, 300));
        insert(table, row(1, 3));
        compact();
        History history = History.of(alter(retypeColumn("v", TINYINT)));
        assertFails(ErrorCode.INVALID_DATA, () -> history.rollbackTo(1), "ALTER", "'300'");
        History.of(alter(retypeColumn("v", INT))).rollbackTo(1);
        assertThat(read()).containsExactly(row(1, 300));
    }

    @Test
    void aWriterThatIsAboutToPublishSeesTheChange() {
        Table old = create(INT);
        insert(old, row(1, 7));
        beforePublishing("snapshot-", () -> alter(retypeColumn("v", TINYINT)));
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(2, 300)), "'300'");
    }

    @Test
    void aChangeThatAWriterOvertakesIsTakenBack() {
        Table old = create(INT);
        beforePublishing("schema-", () -> insert(old, row(2, 300)));
        assertFails(ErrorCode.INVALID_DATA, () -> alter(retypeColumn("v", TINYINT)), "'300'");
        assertThat(read()).containsExactly(row(2, 300));
    }

    @Test
    void racingChangesBothApply() {
        create(INT);
        beforePublishing("schema-", () -> alter(addColumn("a", INT)));
        assertThat(alter(addColumn("b", INT)).schema().columns().fields())
                .extracting(field -> field.name() + field.id())
                .containsExactly("k0", "v1", "a2", "b3");
    }

    @Test
    void anOldHandleNeitherDropsNewColumnsNorCutsWiderValues() {
        Table old = create(INT, "num-sorted-run.compaction-trigger", "2");
        insert(alter(addColumn("n", INT), retypeColumn("v", BIGINT)), row(1, 1L << 40, 1), row(3, 3L, 3));
        for (int i = 0; i < 4; i++) {
            insert(old, row(2, i));
        }
        old.planCompaction().run();
        assertThat(read()).containsExactly(row(1, 1L << 40, 1), row(2, 3L, null), row(3, 3L, 3));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> TableFixtures.read(old), "Load the table again");
    }

    @ParameterizedTest
    @CsvSource({
        "merge-engine, partial-update, merge-engine",
        "sequence.field, v, sequence.field",
        "bucket, 2, kind of buckets",
        "partition.legacy-name, false, partition.legacy-name",
        "partition.default-name, none, partition.default-name",
        "data-file.path-directory, data, data-file.path-directory",
        "num-levels, 3, levels"
    })
    void someOptionsChangeOnlyWhileTheTableIsEmpty(String key, String value, String message) {
        create(INT);
        alter(new SetOption(key, value));
        insert(alter(new ResetOption(key)), row(1, 1));
        compact();
        assertRefused(ErrorCode.INVALID_ARGUMENT, new SetOption(key, value), message);
    }

    @Test
    void deletionVectorsAreSwitchedOnlyOnCompactedFiles() {
        SetOption on = new SetOption("deletion-vectors.enabled", "true");
        Table old = create(INT);
        insert(old, row(1, 1), row(2, 2));
        assertRefused(ErrorCode.INVALID_ARGUMENT, on, "compaction");
        compact();
        insert(alter(on), row(1, 3));
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(4, 4)), on.key());
        compact();
        alter(new ResetOption(on.key()));
        assertThat(read()).containsExactly(row(1, 3), row(2, 2));
    }

    @Test
    void optionsAreCheckedAsAtCreation() {
        insert(create(INT), row(1, 1));
        assertRefused(ErrorCode.INVALID_ARGUMENT, new SetOption("buckets", "2"), "Did you mean 'bucket'");
        assertRefused(ErrorCode.INVALID_ARGUMENT, new SetOption("target-file-size", "big"), "128 mb");
        assertRefused(ErrorCode.UNSUPPORTED, new SetOption("commit.callbacks", "x"), "commit.callbacks");
        assertThat(alter(new SetOption("merge-engine", "deduplicate")).schema().id())
                .isOne();
    }

    @Test
    void aTableIsFreedOfOptionsThatTarnLacks() {
        Table table = create(INT);
        insert(table, row(1, 1));
        new SchemaStore(storage, table.location())
                .publish(SchemaEditor.apply(
                        table.schema(),
                        List.of(
                                new SetOption("commit.callbacks", "x"),
                                new SetOption("metadata.iceberg.storage", "table-location")),
                        0));
        alter(new ResetOption("commit.callbacks"));
        insert(alter(new ResetOption("metadata.iceberg.storage")), row(2, 2));
        assertThat(read()).hasSize(2);
    }

    @Test
    void aDefaultFillsNewNullsOnly() {
        insert(create(INT), row(1, null));
        assertRefused(ErrorCode.INVALID_DATA, new SchemaChange.SetDefault(V, "1.5"), "default of column v");
        insert(alter(new SchemaChange.SetDefault(V, "'7'")), row(2, null), row(3, 3));
        compact();
        assertThat(read()).containsExactly(row(1, null), row(2, 7), row(3, 3));
    }

    @Test
    void aBranchIsAlteredByItself() {
        Table main = create(INT);
        insert(main, row(1, 1));
        History.of(main).createTag("start");
        History.of(main).createBranch("b", "start");
        Table branch = catalog.alterTable(NAME.onBranch("b"), retypeColumn("v", TINYINT));
        assertThat(TableFixtures.read(branch)).containsExactly(row(1, (byte) 1));
        assertThat(read()).containsExactly(row(1, 1));
        assertThat(main.latestSnapshot().orElseThrow().id()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"snapshot-", "schema-"})
    void nothingIsPublishedInThePlaceOfARenamedTable(String file) {
        Table old = create(INT);
        insert(old, row(1, 1));
        beforePublishing(file, () -> catalog.renameTable(NAME, TableName.parse("u")));
        if (file.equals("schema-")) {
            assertFails(ErrorCode.NOT_FOUND, () -> alter(addColumn("n", INT)), "no table");
        } else {
            assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(2, 2)), "renamed");
        }
        assertThat(catalog.listTables("default")).containsExactly("u");
        catalog.renameTable(TableName.parse("u"), NAME);
        assertThat(read()).containsExactly(row(1, 1));
    }

    @Test
    void aRenameWhoseMoveFailsKeepsTheOldName() {
        insert(create(INT), row(1, 1));
        storage.listen((operation, location, moment) -> {
            if (operation.startsWith("rename")) {
                throw new TarnException(ErrorCode.STORAGE, "Cannot move");
            }
        });
        assertFails(ErrorCode.STORAGE, () -> catalog.renameTable(NAME, TableName.parse("u")), "Cannot move");
        assertThat(catalog.listTables("default")).containsExactly("t");
        assertThat(read()).containsExactly(row(1, 1));
    }
}
