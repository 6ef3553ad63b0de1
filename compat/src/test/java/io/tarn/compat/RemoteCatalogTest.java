package io.tarn.compat;

import io.tarn.storage.Location;
import io.tarn.testing.CatalogContract;
import io.tarn.testing.Hdfs;
import io.tarn.testing.Hive;
import io.tarn.testing.Minio;
import io.tarn.testing.RegistryContract;
import io.tarn.testing.Warehouses;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;

/** The catalogs' contract on real remote storage. */
final class RemoteCatalogTest {
    @Nested
    final class FilesOnS3 extends CatalogContract {
        private final Minio.Bucket bucket = Minio.newBucket();

        @Override
        protected Location storageRoot() {
            return bucket.location();
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Warehouses.files(bucket);
        }
    }

    @Nested
    final class JdbcOnS3 extends RegistryContract {
        private final Minio.Bucket bucket = Minio.newBucket();

        @Override
        protected Location storageRoot() {
            return bucket.location();
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Warehouses.jdbc(Warehouses.files(bucket), directory);
        }
    }

    @Nested
    final class FilesOnHdfs extends CatalogContract {
        private final Location root = Hdfs.newDirectory();

        @Override
        protected Location storageRoot() {
            return root;
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Warehouses.files(warehouse());
        }
    }

    @Nested
    final class JdbcOnHdfs extends RegistryContract {
        private final Location root = Hdfs.newDirectory();

        @Override
        protected Location storageRoot() {
            return root;
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Warehouses.jdbc(Warehouses.files(warehouse()), directory);
        }
    }

    @Nested
    final class HiveOnS3 extends RegistryContract {
        private final Minio.Bucket bucket = Minio.newBucket();

        @Override
        protected Location storageRoot() {
            return bucket.location();
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Warehouses.with(bucket.options(), Hive.newCatalog(warehouse()));
        }

        @Override
        protected List<String> initialDatabases() {
            return List.of("default");
        }

        @Override
        protected boolean renamesMoveFiles() {
            return false;
        }
    }

    @Nested
    final class HiveOnHdfs extends RegistryContract {
        private final Location root = Hdfs.newDirectory();

        @Override
        protected Location storageRoot() {
            return root;
        }

        @Override
        protected Map<String, String> newCatalog() {
            return Hive.newCatalog(warehouse());
        }

        @Override
        protected List<String> initialDatabases() {
            return List.of("default");
        }
    }
}
