package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.server.catalog.CatalogSettings;
import io.tarn.server.catalog.Places;
import io.tarn.table.Table;
import io.tarn.testing.Hdfs;
import io.tarn.testing.Minio;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Paimon's clients on a server's remote warehouse.  */
final class ServedStorageTest {
    @TempDir
    Path directory;

    private TestServer serve(String warehouse, Map<String, String> options) {
        return TestServer.start(TestServer.settings(
                directory, null, new CatalogSettings("main", Places.canonical(warehouse), options, List.of())));
    }

    private void assertTarnReadsWhatIsKept(TestServer server) {
        try (Catalog tarn = Tarn.catalog(server.clientOptions())) {
            Table kept = tarn.table("tour.kept");
            assertThat(TableFixtures.read(kept)).containsExactlyInAnyOrderElementsOf(PaimonTour.KEPT);
            TableFixtures.insert(kept, row(5, "e", 8L));
            assertThat(TableFixtures.read(kept)).hasSize(4);
        }
    }

    private void takeTurns(TestServer server, Map<String, String> paimonsOwn) throws Exception {
        PaimonEngine paimon = new PaimonEngine(directory, Warehouses.with(server.clientOptions(), paimonsOwn));
        paimon.create(TableFixtures.NAME, TableFixtures.keyValue("bucket", "1"));
        paimon.write(TableFixtures.NAME, Engine.Change.inserts(List.of(row(1, "a"))));
        try (Catalog tarn = Tarn.catalog(server.clientOptions())) {
            TableFixtures.insert(tarn.table(TableFixtures.NAME), row(2, "b"));
        }
        assertThat(paimon.read(TableFixtures.NAME)).containsExactlyInAnyOrder(row(1, "a"), row(2, "b"));
    }

    /** Arrow asks whether the bucket exists before it writes, which this MinIO takes for a listing. */
    @Test
    void pythonOnS3WithVendedCredentialsOnly() {
        Minio.Bucket bucket = Minio.newBucket();
        try (TestServer server = serve(
                bucket.location() + "/warehouse",
                Warehouses.with(bucket.options(), Map.of("sts.allow-bucket-check", "true")))) {
            ServedClientsTest.pythonTour(server.clientOptions(), "tour");
            server.admin()
                    .post("/admin/catalogs/main", "{'removals': ['sts.allow-bucket-check']}")
                    .ok();
            ServedClientsTest.pythonTour(server.clientOptions(), "tour", "read");
            assertTarnReadsWhatIsKept(server);
        }
    }

    /** Paimon hands a token to Hadoop's S3A under no spelling of its keys, so here it brings its own. */
    @Test
    void javaOnS3a() throws Exception {
        Minio.Bucket bucket = Minio.newBucket();
        try (TestServer server =
                serve(bucket.location().path().replace("s3:", "s3a:") + "/warehouse", bucket.options())) {
            takeTurns(server, RemoteStorageTest.s3aOptions(bucket, directory));
        }
    }

    @Test
    void javaOnHdfs() throws Exception {
        try (TestServer server = serve(Hdfs.newDirectory().path(), Map.of())) {
            takeTurns(server, Map.of());
        }
    }
}
