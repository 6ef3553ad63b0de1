package io.tarn.testing;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.schema.TableName;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What a catalog must also do if it keeps names apart from files, and has locks. */
public abstract class RegistryContract extends CatalogContract {
    private static final TableName OTHER = TableName.parse("other");

    /** False if a renamed table keeps its directory. */
    protected boolean renamesMoveFiles() {
        return true;
    }

    @Test
    void aTableWhoseFolderIsGoneCanBeDroppedAndCreatedAgain() {
        try (Storage storage = Storages.open(storageOptions())) {
            storage.deleteDirectory(catalog.createTable(NAME, keyValue()).location());
        }
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.table(NAME), "has no files", "drop the table");

        catalog.dropTable(NAME);

        assertThat(read(catalog.createTable(NAME, keyValue()))).isEmpty();
    }

    @Test
    void repairRegistersTablesThatLieInTheWarehouse() {
        Map<String, String> plain = new HashMap<>(storageOptions());
        plain.put("metastore", "filesystem");
        try (Catalog files = Tarn.catalog(plain)) {
            files.createDatabase("sales");
            insert(files.createTable(TableName.parse("sales.a"), keyValue()), row(1, "a"));
            files.createTable(TableName.parse("sales.b"), keyValue());
            files.createTable(NAME, keyValue());
        }
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createTable(NAME, keyValue()), "repair");
        assertThat(catalog.tableExists(NAME)).isFalse();

        assertThat(catalog.repair("sales.a")).containsExactly(TableName.parse("sales.a"));
        assertThat(catalog.listTables("sales")).containsExactly("a");
        assertThat(catalog.repair("")).hasSize(3);
        assertThat(catalog.listDatabases()).containsExactly("default", "sales");
        assertThat(read(catalog.table("sales.a"))).containsExactly(row(1, "a"));
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.repair("sales.c"), "no table");
    }

    @Test
    void aRenameOntoOtherFilesKeepsTheOldName() {
        assumeTrue(renamesMoveFiles());
        Table table = catalog.createTable(NAME, keyValue());
        insert(table, row(1, "a"));
        try (Storage storage = Storages.open(storageOptions())) {
            storage.replace(table.location().parent().child("other/notes"), new byte[1]);
        }

        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.renameTable(NAME, OTHER), "other files");

        assertThat(catalog.listTables("default")).containsExactly("t");
        assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a"));
    }

    /** Waits out a real lease, so only {@code scripts/soak locks} runs it. */
    @Test
    @EnabledIfSystemProperty(named = "tarn.locks", matches = "kill")
    void aKilledLockHolderDelaysTheNextWriterBriefly() throws IOException {
        Table table = catalog.createTable(NAME, keyValue());
        try (ChildJvm holder = new ChildJvm(LockHolder.class, options())) {
            holder.readUntil(LockHolder.HOLDING);
            holder.kill();
        }
        long start = System.nanoTime();

        insert(table, row(2, "b"));

        Duration delay = Duration.ofNanos(System.nanoTime() - start);
        System.out.println(getClass().getSimpleName() + ": the next writer waited " + delay.toMillis() + " ms");
        assertThat(delay).isBetween(Duration.ofSeconds(10), Duration.ofSeconds(30));
        assertThat(read(catalog.table(NAME))).containsExactly(row(2, "b"));
        assertThat(Warehouses.faultsOf(table)).isEmpty();
    }
}
