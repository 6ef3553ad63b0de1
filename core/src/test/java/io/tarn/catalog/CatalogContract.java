package io.tarn.catalog;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every catalog must do. */
abstract class CatalogContract {
    private static final TableName ORDERS = TableName.parse("sales.orders");

    @TempDir
    Path directory;

    Catalog catalog;

    abstract Catalog open(Path warehouse, Map<String, String> options);

    Path warehouse() {
        return directory.resolve("warehouse");
    }

    @BeforeEach
    void openCatalog() {
        catalog = open(warehouse(), Map.of());
    }

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    static void assertRefused(ErrorCode code, String message, ThrowingCallable action) {
        assertThatThrownBy(action)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        TarnException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void createsListsAndDrops() {
        assertThat(catalog.listDatabases()).isEmpty();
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
        catalog.dropDatabaseCascade("default");
        assertThat(catalog.listDatabases()).isEmpty();
        assertThat(filesIn(directory)).isEmpty();
    }

    @Test
    void namesWhatIsMissingOrTaken() {
        assertRefused(ErrorCode.NOT_FOUND, "no database 'sales'", () -> catalog.createTable(ORDERS, keyValue()));
        catalog.createDatabase("sales");
        catalog.createTable(ORDERS, keyValue());
        assertRefused(ErrorCode.ALREADY_EXISTS, "sales", () -> catalog.createDatabase("sales"));
        assertRefused(ErrorCode.ALREADY_EXISTS, "sales.orders", () -> catalog.createTable(ORDERS, keyValue()));
        assertRefused(ErrorCode.NOT_FOUND, "Did you mean 'orders'?", () -> catalog.table("sales.order"));
        assertRefused(
                ErrorCode.NOT_FOUND, "Did you mean 'sales'?", () -> catalog.dropTable(TableName.parse("sale.orders")));
        assertRefused(ErrorCode.INVALID_ARGUMENT, "CASCADE", () -> catalog.dropDatabase("sales"));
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
        assertThat(filesIn(directory)).isEmpty();
    }

    @Test
    void refusesBadOptionsAndCreatesNothing() {
        assertRefused(
                ErrorCode.INVALID_ARGUMENT, "'bucket'", () -> catalog.createTable(NAME, keyValue("buckets", "2")));
        assertRefused(
                ErrorCode.INVALID_ARGUMENT,
                "128 mb",
                () -> catalog.createTable(NAME, keyValue("target-file-size", "big")));
        assertRefused(
                ErrorCode.INVALID_ARGUMENT,
                "truncate(N)",
                () -> catalog.createTable(NAME, keyValue("fields.v.stats-mode", "some")));
        assertRefused(
                ErrorCode.UNSUPPORTED,
                "row-tracking.enabled",
                () -> catalog.createTable(NAME, keyValue("row-tracking.enabled", "true")));
        assertThat(filesIn(directory)).isEmpty();
    }

    @Test
    void altersWhollyOrNotAtAll() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "a"));
        SchemaChange add = SchemaChange.addColumn("n", DataTypes.INT);
        assertRefused(
                ErrorCode.INVALID_ARGUMENT,
                "primary key",
                () -> catalog.alterTable(NAME, add, SchemaChange.dropColumn("k")));
        assertRefused(ErrorCode.NOT_FOUND, "no table", () -> catalog.alterTable(TableName.parse("u"), add));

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
        assertRefused(ErrorCode.NOT_FOUND, "no database 'sales'", () -> catalog.renameTable(NAME, ORDERS));
        catalog.createDatabase("sales");
        catalog.renameTable(NAME, ORDERS);

        assertRefused(ErrorCode.COMMIT_CONFLICT, "renamed", () -> insert(old, row(2, "b")));
        assertRefused(ErrorCode.NOT_FOUND, "no table", () -> catalog.renameTable(NAME, ORDERS));
        catalog.createTable(NAME, keyValue());
        assertRefused(ErrorCode.ALREADY_EXISTS, "sales.orders", () -> catalog.renameTable(NAME, ORDERS));
        assertThat(read(catalog.table(ORDERS))).containsExactly(row(1, "a"));
    }

    @Test
    void newTablesTakeTheCatalogsDefaults() {
        try (Catalog withDefaults =
                open(warehouse(), Map.of("table-default.bucket", "4", "table-default.owner", "a"))) {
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

        assertRefused(ErrorCode.COMMIT_CONFLICT, "dropped", () -> insert(old, row(1, "a")));
        assertThat(replacement.latestSnapshot()).isEmpty();
    }

    @Test
    void aWriterOfADroppedTableDoesNotBlockItsName() {
        Table old = catalog.createTable(NAME, keyValue());
        catalog.dropTable(NAME);
        assertRefused(ErrorCode.COMMIT_CONFLICT, "dropped", () -> insert(old, row(1, "a")));
        assertThat(read(catalog.createTable(NAME, keyValue()))).isEmpty();
    }
}
