package io.tarn.testing;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.catalog.Views;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.operation.History;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every catalog must do. */
public abstract class CatalogContract {
    private static final TableName ORDERS = TableName.parse("sales.orders");

    private static final TableDefinition FORMAT_TABLE = TableDefinition.of(
                    keyValue().columns())
            .partitionedBy("k")
            .withOption("type", "format-table")
            .withOption("file.format", "csv")
            .withComment("plain");
    private static final TableDefinition OBJECT_TABLE = TableDefinition.of().withOption("type", "object-table");

    private static final View VIEW =
            View.of(RowType.of(new Field(0, "k", DataTypes.INT, null, null)), "SELECT k FROM t");

    @TempDir
    protected Path directory;

    protected Catalog catalog;
    private Map<String, String> options;

    /** The options of a new, empty catalog. */
    protected abstract Map<String, String> newCatalog();

    /** The directory in which nothing but this catalog's files may appear. */
    protected Location storageRoot() {
        return Location.of(directory.resolve("files"));
    }

    protected Location warehouse() {
        return storageRoot().child("warehouse");
    }

    /** The options that reach the catalog's files. */
    protected Map<String, String> storageOptions() {
        return options;
    }

    /** A directory in which external tables may lie. */
    protected Location externalRoot() {
        return storageRoot().child("external");
    }

    /** The databases that the metastore starts with. */
    protected List<String> initialDatabases() {
        return List.of();
    }

    /** False if a dropped table's files are kept for a while. */
    protected boolean deletesDroppedFiles() {
        return true;
    }

    /** False if the metastore cannot keep a text for each engine, or alter a view. */
    protected boolean hasDialects() {
        return true;
    }

    protected final Catalog open(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(options);
        all.putAll(more);
        return Tarn.catalog(all);
    }

    protected final Map<String, String> options() {
        return options;
    }

    @BeforeEach
    void openCatalog() {
        options = newCatalog();
        catalog = open(Map.of());
    }

    private List<Location> storedFiles() {
        try (Storage storage = Storages.open(storageOptions())) {
            return filesBelow(storage, storageRoot());
        }
    }

    private static List<Location> filesBelow(Storage storage, Location directory) {
        return storage.list(directory).stream()
                .flatMap(entry -> entry.directory()
                        ? filesBelow(storage, entry.location()).stream()
                        : Stream.of(entry.location()))
                .toList();
    }

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    @Test
    void createsListsAndDrops() {
        assertThat(catalog.listDatabases()).isEqualTo(initialDatabases());
        catalog.createDatabase("sales");
        insert(catalog.createTable(ORDERS, keyValue()), row(1, "a"));
        catalog.createTable(TableName.parse("plain"), keyValue());

        assertThat(catalog.listDatabases()).containsExactly("default", "sales");
        assertThat(catalog.listTables("sales")).containsExactly("orders");
        assertThat(read(catalog.table("sales.orders"))).containsExactly(row(1, "a"));

        catalog.dropTable(ORDERS);
        assertThat(catalog.tableExists(ORDERS)).isFalse();
        assertThat(read(catalog.createTable(ORDERS, keyValue()))).isEmpty();
        catalog.dropTable(ORDERS);
        catalog.dropDatabase("sales");
        catalog.dropTable(TableName.parse("plain"));
        assertThat(catalog.listDatabases()).containsExactly("default");
        assertThat(storedFiles().isEmpty()).isEqualTo(deletesDroppedFiles());
    }

    @Test
    void namesWhatIsMissingOrTaken() {
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.createTable(ORDERS, keyValue()), "no database 'sales'");
        catalog.createDatabase("sales");
        catalog.createTable(ORDERS, keyValue());
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createDatabase("sales"), "sales");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createTable(ORDERS, keyValue()), "sales.orders");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.table("sales.order"), "Did you mean 'orders'?");
        assertFails(
                ErrorCode.NOT_FOUND, () -> catalog.dropTable(TableName.parse("sale.orders")), "Did you mean 'sales'?");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabase("sales"), "CASCADE");
        assertThat(catalog.tableExists(ORDERS)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"../e", "..", ".", "", " ", "a/b", "a\\b", "a\nb", "t$files"})
    void noNameLeavesTheWarehouse(String name) {
        assertThatThrownBy(() -> catalog.createTable(new TableName("default", name), keyValue()))
                .isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> catalog.createDatabase(name)).isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> catalog.dropTable(new TableName("default", name)))
                .isInstanceOf(TarnException.class);
        assertThat(storedFiles()).isEmpty();
    }

    @Test
    void refusesBadOptionsAndCreatesNothing() {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.createTable(NAME, keyValue("buckets", "2")), "'bucket'");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.createTable(NAME, keyValue("target-file-size", "big")),
                "128 mb");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.createTable(NAME, keyValue("fields.v.stats-mode", "some")),
                "truncate(N)");
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> catalog.createTable(NAME, keyValue("row-tracking.enabled", "true")),
                "row-tracking.enabled");
        assertThat(storedFiles()).isEmpty();
    }

    @Test
    void altersWhollyOrNotAtAll() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "a"));
        SchemaChange add = SchemaChange.addColumn("n", DataTypes.INT);
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.alterTable(NAME, add, SchemaChange.dropColumn("k")),
                "primary key");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.alterTable(TableName.parse("u"), add), "no table");

        assertThat(catalog.alterTable(NAME, add, SchemaChange.renameColumn("n", "m"))
                        .schema()
                        .id())
                .isOne();
        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a", null));
    }

    @Test
    void renamesATableAndShutsOutItsWriters() {
        Table old = catalog.createTable(NAME, keyValue());
        insert(old, row(1, "a"));
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.renameTable(NAME, ORDERS), "no database 'sales'");
        catalog.createDatabase("sales");
        catalog.renameTable(NAME, ORDERS);

        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(2, "b")), "renamed");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.renameTable(NAME, ORDERS), "no table");
        catalog.createTable(NAME, keyValue());
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.renameTable(NAME, ORDERS), "sales.orders");
        assertThat(read(catalog.table(ORDERS))).containsExactly(row(1, "a"));
    }

    @Test
    void newTablesTakeTheCatalogsDefaults() {
        try (Catalog withDefaults = open(Map.of("table-default.bucket", "4", "table-default.owner", "a"))) {
            withDefaults.createTable(NAME, keyValue("owner", "b"));
        }
        assertThat(catalog.table(NAME).schema().options())
                .containsEntry("bucket", "4")
                .containsEntry("owner", "b");
    }

    @Test
    void aWriterCannotCommitToATableThatReplacedItsOwn() {
        Table old = catalog.createTable(NAME, keyValue());
        catalog.dropTable(NAME);
        Table replacement = catalog.createTable(NAME, TableDefinition.of(Field.of("other", DataTypes.DATE)));

        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(1, "a")), "dropped");
        assertThat(replacement.latestSnapshot()).isEmpty();
    }

    @Test
    void aWriterOfADroppedTableDoesNotBlockItsName() {
        Table old = catalog.createTable(NAME, keyValue());
        catalog.dropTable(NAME);
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(old, row(1, "a")), "dropped");
        assertThat(read(catalog.createTable(NAME, keyValue()))).isEmpty();
    }

    @Test
    void aCascadeDropsTablesAndViewsAndFreesTheirNames() {
        catalog.createDatabase("sales");
        insert(catalog.createTable(ORDERS, keyValue()), row(1, "a"));
        catalog.createTable(TableName.parse("sales.orders_2"), keyValue());
        catalog.views().create(TableName.parse("sales.v"), VIEW);
        insert(catalog.createTable(NAME, keyValue()), row(2, "b"));
        assertThat(catalog.listDatabases()).containsExactly("default", "sales");

        catalog.dropDatabaseCascade("sales");

        assertThat(catalog.databaseExists("sales")).isFalse();
        catalog.createDatabase("sales");
        assertThat(catalog.views().list("sales")).isEmpty();
        assertThat(read(catalog.createTable(ORDERS, keyValue()))).isEmpty();
        assertThat(read(catalog.table(NAME))).containsExactly(row(2, "b"));
    }

    @Test
    void keepsDatabaseProperties() {
        catalog.createDatabase("sales", Map.of("comment", "it's; --", "team", "a", "tier", "1"));
        catalog.alterDatabase("sales", Map.of("team", "b"), Set.of("tier", "absent"));

        assertThat(catalog.databaseProperties("sales"))
                .containsEntry("comment", "it's; --")
                .containsEntry("team", "b")
                .doesNotContainKeys("tier", "exists");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.databaseProperties("other"), "no database");
        assertFails(
                ErrorCode.NOT_FOUND, () -> catalog.alterDatabase("other", Map.of("a", "b"), Set.of()), "no database");
        catalog.dropDatabase("sales");
        catalog.createDatabase("sales");
        assertThat(catalog.databaseProperties("sales")).doesNotContainKey("team");
    }

    @Test
    void createsReplacesRenamesAndDropsViews() {
        Views views = catalog.views();
        views.create(NAME, new View(VIEW.columns(), VIEW.query(), Map.of(), Map.of("a", "b"), "why"));
        assertThat(views.view(NAME).columns()).isEqualTo(VIEW.columns());
        assertThat(views.view(NAME).options()).containsEntry("a", "b");
        assertThat(views.view(NAME).comment()).isEqualTo("why");
        assertThat(catalog.listTables("default")).isEmpty();

        views.createOrReplace(NAME, View.of(VIEW.columns(), "SELECT 'it''s'"));
        assertFails(ErrorCode.NOT_FOUND, () -> views.rename(NAME, ORDERS), "no database 'sales'");
        catalog.createDatabase("sales");
        views.rename(NAME, ORDERS);
        assertThat(views.find(NAME)).isEmpty();
        assertThat(views.list("sales")).containsExactly("orders");
        assertThat(views.view(ORDERS).query("flink")).isEqualTo("SELECT 'it''s'");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabase("sales"), "CASCADE");

        views.drop(ORDERS);
        assertFails(ErrorCode.NOT_FOUND, () -> views.drop(ORDERS), "no view");
    }

    @Test
    void altersAViewsDialectsWhollyOrNotAtAll() {
        Views views = catalog.views();
        views.create(NAME, VIEW);
        List<ViewChange> add = List.of(new ViewChange.AddDialect("spark", "SELECT `k` FROM t"));
        if (!hasDialects()) {
            assertFails(ErrorCode.UNSUPPORTED, () -> views.alter(NAME, add), "dialect");
            return;
        }
        views.alter(NAME, add);
        assertFails(ErrorCode.ALREADY_EXISTS, () -> views.alter(NAME, add), "spark");
        assertFails(
                ErrorCode.NOT_FOUND,
                () -> views.alter(
                        NAME, List.of(new ViewChange.DropDialect("spark"), new ViewChange.UpdateDialect("flink", "x"))),
                "flink");

        assertThat(views.view(NAME).query("spark")).isEqualTo("SELECT `k` FROM t");
        assertThat(views.view(NAME).query("flink")).isEqualTo(VIEW.query());
    }

    @Test
    void tablesAndViewsShareTheirNames() {
        TableName view = TableName.parse("v");
        catalog.createTable(NAME, keyValue());
        catalog.views().create(view, VIEW);

        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.views().create(NAME, VIEW), "default.t");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.views().createOrReplace(NAME, VIEW), "default.t");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.views().rename(view, NAME), "default.t");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createTable(view, keyValue()), "default.v");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.renameTable(NAME, view), "default.v");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.dropTable(view), "no table");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.views().drop(NAME), "no view");
        assertThat(catalog.listTables("default")).containsExactly("t");
        assertThat(catalog.views().list("default")).containsExactly("v");
    }

    @Test
    void aFilledTableAppearsOnlyWithItsRows() {
        assertFails(
                ErrorCode.INVALID_DATA,
                () -> catalog.createFilledTable(ORDERS, keyValue(), table -> {
                    insert(table, row(1, "a"));
                    throw TarnException.invalidData("bad");
                }),
                "bad");
        assertThat(catalog.databaseExists("sales")).isFalse();
        assertThat(storedFiles().isEmpty()).isEqualTo(deletesDroppedFiles());

        boolean wasVisible = catalog.createFilledTable(ORDERS, keyValue(), table -> {
            insert(table, row(2, "b"));
            return catalog.tableExists(ORDERS);
        });

        assertThat(wasVisible).isFalse();
        insert(catalog.table(ORDERS), row(3, "c"));
        assertThat(read(catalog.table(ORDERS))).containsExactly(row(2, "b"), row(3, "c"));
    }

    @Test
    void ofRacingCreatorsOneWinsAndRacingWritersAllLand() {
        catalog.createDatabase("sales");
        List<CompletableFuture<Boolean>> racers = IntStream.range(0, 3)
                .mapToObj(key ->
                        CompletableFuture.supplyAsync(() -> createAndInsert(key), task -> new Thread(task).start()))
                .toList();

        assertThat(racers.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(true, false, false);
        assertThat(read(catalog.table(ORDERS))).containsExactlyInAnyOrder(row(0, "2"), row(1, "2"), row(2, "2"));
    }

    private boolean createAndInsert(int key) {
        try (Catalog own = open(Map.of())) {
            boolean created = true;
            try {
                own.createTable(ORDERS, keyValue());
            } catch (TarnException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.ALREADY_EXISTS);
                created = false;
            }
            for (int version = 0; version < 3; version++) {
                insert(own.table(ORDERS), row(key, String.valueOf(version)));
            }
            return created;
        }
    }

    @Test
    void loadsBranchesAndSystemTables() {
        Table table = catalog.createTable(NAME, keyValue());
        insert(table, row(1, "a"));
        History.of(table).createBranch("b", null);
        insert(catalog.table("t$branch_b"), row(2, "b"));

        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a"));
        assertThat(read(catalog.table("t$branch_b"))).containsExactly(row(2, "b"));
        assertThat(read(catalog.table("t$branch_b$snapshots"))).hasSize(1);
    }

    @Test
    void keepsFormatTables() {
        Table filled = catalog.createFilledTable(ORDERS, FORMAT_TABLE, table -> {
            insert(table, row(1, "a"));
            return table;
        });
        Table table = catalog.table(ORDERS);
        insert(table, row(2, "b"));
        assertThat(table.schema())
                .extracting(TableSchema::columns, TableSchema::partitionKeys, TableSchema::comment)
                .containsExactly(filled.schema().columns(), List.of("k"), "plain");
        assertThat(table.schema().options()).isEqualTo(FORMAT_TABLE.options());
        assertThat(Rows.readAll(catalog.table("sys.tables")
                        .newScan()
                        .select("table_name", "table_type")
                        .read()))
                .containsExactly(row("orders", "format-table"));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabase("sales"), "orders");

        TableName renamed = TableName.parse("sales.renamed");
        catalog.renameTable(ORDERS, renamed);
        assertThat(read(catalog.createTable(ORDERS, FORMAT_TABLE))).isEmpty();
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(table, row(3, "late")), "renamed");
        assertThat(catalog.listTables("sales")).containsExactly("orders", "renamed");
        assertThat(read(catalog.table(renamed))).containsExactly(row(1, "a"), row(2, "b"));
        catalog.dropDatabaseCascade("sales");
        assertThat(storedFiles().stream().anyMatch(file -> file.name().endsWith(".csv")))
                .isEqualTo(!deletesDroppedFiles());
    }

    @Test
    void aFormatTableThatCannotBeFilledDoesNotAppear() {
        catalog.createDatabase("sales");
        assertFails(
                ErrorCode.INVALID_DATA,
                () -> catalog.createFilledTable(ORDERS, FORMAT_TABLE, table -> {
                    insert(table, row(1, "a"));
                    throw TarnException.invalidData("bad row");
                }),
                "bad row");
        assertThat(read(catalog.createTable(ORDERS, FORMAT_TABLE))).isEmpty();
    }

    @Test
    void listsPartitionsAndSnapshots() {
        catalog.createDatabase("sales");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.listPartitions(ORDERS), "no table");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.listSnapshots(ORDERS), "no table");
        Table table = catalog.createTable(
                ORDERS, TableDefinition.of(keyValue().columns()).partitionedBy("v", "k"));
        assertThat(catalog.listPartitions(ORDERS)).isEmpty();
        assertThat(catalog.listSnapshots(ORDERS)).isEmpty();

        insert(table, row(2, "b/c"), row(10, "b/c"), row(3, "gone"));
        Snapshot first = table.latestSnapshot().orElseThrow();
        History.of(table).createTag("first", first.id(), null);
        History.of(table).createBranch("old", "first");
        insert(table, row(1, null), row(1, ""));
        table.newCommit().overwrite(Predicate.equal("v", "gone")).commit();
        assertThat(catalog.listPartitions(ORDERS))
                .map(Object::toString)
                .containsExactly("{v=__DEFAULT_PARTITION__, k=1}", "{v=b/c, k=10}", "{v=b/c, k=2}");
        assertThat(catalog.listSnapshots(ORDERS))
                .hasSize(3)
                .startsWith(first)
                .endsWith(table.latestSnapshot().orElseThrow());
        assertThat(catalog.listPartitions(ORDERS.onBranch("old"))).contains(Map.of("v", "gone", "k", "3"));
        assertThat(catalog.listSnapshots(ORDERS.onBranch("old")))
                .map(Snapshot::id)
                .containsExactly(1L);

        TableName files = TableName.parse("sales.files");
        insert(catalog.createTable(files, FORMAT_TABLE), row(2, "a"), row(1, "b"));
        assertThat(catalog.listPartitions(files)).containsExactly(Map.of("k", "1"), Map.of("k", "2"));
        assertFails(ErrorCode.UNSUPPORTED, () -> catalog.listSnapshots(files), "snapshots");
    }

    @Test
    void keepsObjectTables() {
        catalog.createDatabase("sales");
        try (Storage storage = Storages.open(storageOptions())) {
            storage.replace(catalog.createTable(ORDERS, OBJECT_TABLE).location().child("a/b.png"), new byte[3]);
        }
        TableName renamed = TableName.parse("sales.renamed");
        catalog.renameTable(ORDERS, renamed);
        Table table = catalog.alterTable(renamed, new SchemaChange.SetTableComment("pictures"));
        assertThat(table.schema().comment()).isEqualTo("pictures");
        assertThat(Rows.readAll(table.newScan().select("path", "length").read()))
                .containsExactly(row("a/b.png", 3L));
        catalog.dropTable(renamed);
        assertThat(storedFiles().stream().anyMatch(file -> file.name().equals("b.png")))
                .isEqualTo(!deletesDroppedFiles());
    }

    @Test
    void aDropKeepsTheFilesOfAnExternalFormatOrObjectTable() {
        catalog.createDatabase("sales");
        Map<String, String> path = Map.of("path", externalRoot().child("files").path());
        insert(catalog.createTable(ORDERS, FORMAT_TABLE.withOptions(path)), row(1, "a"));
        assertThat(catalog.table(ORDERS).schema().options()).containsAllEntriesOf(path);
        catalog.dropTable(ORDERS);
        assertThat(read(catalog.createTable(ORDERS, OBJECT_TABLE.withOptions(path))))
                .singleElement()
                .asString()
                .startsWith("[k=1/data-");
        catalog.dropTable(ORDERS);
        assertThat(read(catalog.createTable(ORDERS, FORMAT_TABLE.withOptions(path))))
                .containsExactly(row(1, "a"));
    }
}
