package io.tarn.catalog;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.error.ErrorCode;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.table.Table;
import io.tarn.testing.CatalogContract;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class FileSystemCatalogTest extends CatalogContract {
    @Override
    protected Map<String, String> newCatalog() {
        return Map.of("warehouse", "file:" + warehouse());
    }

    private Path warehousePath() {
        return Path.of(warehouse().path());
    }

    @Test
    void aFilledTableTakesThePlaceOfWhatAFailedWriteLeft() throws IOException {
        Files.writeString(
                Files.createDirectories(warehousePath().resolve("default.db/t/schema"))
                        .resolve(".1.tmp"),
                "x");

        catalog.createFilledTable(NAME, keyValue(), Table::schema);

        assertThat(catalog.listTables("default")).containsExactly("t");
    }

    @Test
    void droppingADatabaseSparesATableCreatedAtAnyMoment() {
        ObservedStorage storage = new ObservedStorage();
        Catalog dropping = TableFixtures.catalog(warehousePath(), storage, new MemoryBudget(1 << 30, 2));
        catalog.createDatabase("default");
        storage.listen((operation, location, moment) -> {
            if (operation.startsWith("delete") && moment == ObservedStorage.Moment.BEFORE) {
                catalog.createTable(NAME, keyValue());
            }
        });

        assertFails(ErrorCode.STORAGE, () -> dropping.dropDatabase("default"), "not empty");
        assertThat(catalog.tableExists(NAME)).isTrue();
    }

    @Test
    void leavesFilesThatAreNoTablesAlone() throws IOException {
        Path notes = Files.writeString(
                Files.createDirectories(warehousePath().resolve("default.db/t")).resolve("notes"), "x");

        assertThat(catalog.listTables("default")).isEmpty();
        assertFails(ErrorCode.ALREADY_EXISTS, () -> catalog.createTable(NAME, keyValue()), "other files");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.dropTable(NAME), "no table");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabase("default"), "is no table");
        assertThat(notes).exists();
    }

    @Test
    void refusesOtherCatalogsByNameWithoutRepeatingSecrets() {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> Tarn.catalog(Map.of("warehose", "w")), "'warehouse'");
        assertFails(
                ErrorCode.UNSUPPORTED, () -> Tarn.catalog(Map.of("warehouse", "w", "metastore", "hive")), "tarn-hive");
        assertThatThrownBy(() -> Tarn.catalog(Map.of("warehouse", "s3://key:hunter2@bucket")))
                .hasMessageContaining("password")
                .hasMessageNotContaining("hunter2");
    }
}
