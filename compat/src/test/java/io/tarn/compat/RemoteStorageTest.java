package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.operation.Check;
import io.tarn.operation.ProgressListener;
import io.tarn.schema.TableName;
import io.tarn.testing.Hdfs;
import io.tarn.testing.Minio;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both systems take turns on one table, given the same catalog options. */
final class RemoteStorageTest {
    private static final TableName NAME = TableFixtures.NAME;

    @TempDir
    Path scratch;

    @Test
    void onS3() throws Exception {
        Minio.Bucket bucket = Minio.newBucket();
        takeTurns(Warehouses.with(
                s3aOptions(bucket, scratch),
                Map.of("warehouse", bucket.location().path().replace("s3:", "s3a:") + "/warehouse")));
    }

    static Map<String, String> s3aOptions(Minio.Bucket bucket, Path scratch) {
        return Map.of(
                "hadoop.fs.s3a.endpoint",
                bucket.endpoint(),
                "hadoop.fs.s3a.endpoint.region",
                "us-east-1",
                "hadoop.fs.s3a.path.style.access",
                "true",
                "hadoop.fs.s3a.access.key",
                Minio.ACCESS_KEY,
                "hadoop.fs.s3a.secret.key",
                Minio.SECRET_KEY,
                "hadoop.fs.s3a.buffer.dir",
                scratch.toString(),
                "hadoop.fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    }

    @Test
    void onHdfs() throws Exception {
        takeTurns(Map.of("warehouse", Hdfs.newDirectory().path()));
    }

    private void takeTurns(Map<String, String> options) throws Exception {
        TarnEngine tarn = new TarnEngine(scratch, options);
        PaimonEngine paimon = new PaimonEngine(scratch, options);
        tarn.catalog().createDatabase("empty");
        paimon.create(TableName.parse("empty.t"), TableFixtures.keyValue());
        assertThat(tarn.read(TableName.parse("empty.t"))).isEmpty();

        // An absolute path means the table's own storage.
        tarn.create(NAME, TableFixtures.keyValue("bucket", "1", "data-file.path-directory", scratch + "/data"));
        tarn.write(NAME, Change.inserts(List.of(row(1, "a"), row(2, "a"))));
        assertThat(paimon.read(NAME)).containsExactly(row(1, "a"), row(2, "a"));

        paimon.write(NAME, Change.inserts(List.of(row(2, "b"), row(3, "b"))));
        tarn.write(NAME, Change.inserts(List.of(row(3, "c"))));
        paimon.compact(NAME);
        assertThat(paimon.expireAllButLatest(NAME)).isEqualTo(3);
        tarn.write(NAME, Change.inserts(List.of(row(4, "d"))));
        for (Engine engine : List.of(tarn, paimon)) {
            assertThat(engine.read(NAME)).containsExactlyInAnyOrder(row(1, "a"), row(2, "b"), row(3, "c"), row(4, "d"));
        }
        assertThat(Check.run(tarn.catalog().table(NAME), ProgressListener.NONE).faults())
                .isEmpty();
        assertThat(scratch.resolve("data")).doesNotExist();
        tarn.catalog().close();
    }
}
