package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Hdfs;
import io.tarn.testing.Hive;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DefaultClusterTest {
    @ParameterizedTest
    @ValueSource(strings = {"filesystem", "jdbc", "hive"})
    void aWarehouseWithoutAHostIsOnHadoopsDefaultCluster(String metastore, @TempDir Path directory) throws IOException {
        Location root = Hdfs.newDirectory();
        URI uri = URI.create(root.path());
        Files.writeString(
                directory.resolve("core-site.xml"),
                "<configuration><property><name>fs.defaultFS</name><value>hdfs://" + uri.getAuthority()
                        + "</value></property></configuration>");
        Map<String, String> options = Warehouses.with(
                switch (metastore) {
                    case "jdbc" -> Warehouses.jdbc(Warehouses.files(root), directory);
                    case "hive" -> Hive.newCatalog(root);
                    default -> Warehouses.files(root);
                },
                Map.of("warehouse", "hdfs://" + uri.getPath(), "hadoop-conf-dir", directory.toString()));

        try (Catalog catalog = Tarn.catalog(options);
                Storage storage = Storages.open(Map.of())) {
            catalog.createDatabase("shop");
            TableFixtures.insert(catalog.createTable(TableName.parse("shop.t"), TableFixtures.keyValue()), row(1, "a"));

            assertThat(TableFixtures.read(catalog.table("shop.t"))).containsExactly(row(1, "a"));
            assertThat(storage.exists(root.child("shop.db/t/snapshot/snapshot-1")))
                    .isTrue();
        }
    }
}
