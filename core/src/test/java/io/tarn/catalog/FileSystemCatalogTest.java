package io.tarn.catalog;

import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.error.ErrorCode;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class FileSystemCatalogTest extends CatalogContract {
    @Override
    Catalog open(Path warehouse, Map<String, String> options) {
        Map<String, String> all = new HashMap<>(options);
        all.put("warehouse", "file:" + warehouse);
        return Tarn.catalog(all);
    }

    @Test
    void aFilledTableTakesThePlaceOfWhatAFailedWriteLeft() throws IOException {
        Files.writeString(
                Files.createDirectories(warehouse().resolve("default.db/t/schema"))
                        .resolve(".1.tmp"),
                "x");

        catalog.createFilledTable(NAME, keyValue(), Table::schema);

        assertThat(catalog.listTables("default")).containsExactly("t");
    }

    @Test
    void droppingADatabaseSparesATableCreatedAtAnyMoment() {
        ObservedStorage storage = new ObservedStorage();
        Catalog dropping = TableFixtures.catalog(warehouse(), storage, new MemoryBudget(1 << 30, 2));
        catalog.createDatabase("default");
        storage.listen((operation, location, moment) -> {
            if (operation.startsWith("delete") && moment == ObservedStorage.Moment.BEFORE) {
                catalog.createTable(NAME, keyValue());
            }
        });

        assertRefused(ErrorCode.STORAGE, "not empty", () -> dropping.dropDatabase("default"));
        assertThat(catalog.tableExists(NAME)).isTrue();
    }

    @Test
    void leavesFilesThatAreNoTablesAlone() throws IOException {
        Path notes = Files.writeString(
                Files.createDirectories(warehouse().resolve("default.db/t")).resolve("notes"), "x");

        assertThat(catalog.listTables("default")).isEmpty();
        assertRefused(ErrorCode.ALREADY_EXISTS, "other files", () -> catalog.createTable(NAME, keyValue()));
        assertRefused(ErrorCode.NOT_FOUND, "no table", () -> catalog.dropTable(NAME));
        assertRefused(ErrorCode.INVALID_ARGUMENT, "is no table", () -> catalog.dropDatabase("default"));
        assertThat(notes).exists();
    }

    @Test
    void refusesOtherCatalogsByNameWithoutRepeatingSecrets() {
        assertRefused(ErrorCode.INVALID_ARGUMENT, "'warehouse'", () -> Tarn.catalog(Map.of("warehose", "w")));
        assertRefused(
                ErrorCode.UNSUPPORTED, "'hive'", () -> Tarn.catalog(Map.of("warehouse", "w", "metastore", "hive")));
        assertThatThrownBy(() -> Tarn.catalog(Map.of("warehouse", "s3://key:secret@bucket")))
                .hasMessageContaining("s3://")
                .hasMessageNotContaining("secret");
    }
}
