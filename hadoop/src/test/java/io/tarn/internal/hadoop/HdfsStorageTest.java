package io.tarn.internal.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Hdfs;
import io.tarn.testing.StorageContract;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HdfsStorageTest extends StorageContract {
    private final Location root = Hdfs.newDirectory();
    private final Storage storage = Storages.open(Map.of());

    @Override
    protected Storage storage() {
        return storage;
    }

    @Override
    protected Location root() {
        return root;
    }

    @AfterEach
    void close() {
        storage.close();
    }

    @Test
    void findsTheClusterInAConfigurationDirectory(@TempDir Path directory) throws IOException {
        URI uri = URI.create(root.path());
        Files.writeString(
                directory.resolve("core-site.xml"),
                "<configuration><property><name>fs.defaultFS</name><value>hdfs://" + uri.getAuthority()
                        + "</value></property></configuration>");
        storage.replace(root.child("file"), new byte[] {7});
        try (Storage configured = Storages.open(Map.of("hadoop-conf-dir", directory.toString()))) {
            assertThat(configured.read(new Location("hdfs://" + uri.getPath() + "/file")))
                    .containsExactly(7);
        }
        Map<String, String> environment = Map.of("HADOOP_CONF_DIR", directory.toString());
        assertThat(HadoopSettings.of(Map.of(), environment).get("fs.defaultFS")).endsWith(uri.getAuthority());
        assertThat(HadoopSettings.of(Map.of("hadoop.fs.defaultFS", "x"), environment)
                        .get("fs.defaultFS"))
                .isEqualTo("x");
        assertThatThrownBy(() -> HadoopSettings.of(Map.of("hadoop-conf-dir", directory + "/none")))
                .hasMessageContaining("no local directory");
    }

    @Test
    void saysThatAccessWasDenied() {
        PrivilegedAction<Boolean> write = () -> storage.createExclusively(root.child("file"), new byte[1]);
        assertThatThrownBy(() -> UserGroupInformation.createUserForTesting("stranger", new String[] {"strangers"})
                        .doAs(write))
                .hasMessageContaining("access was denied")
                .hasMessageNotContaining("\n");
    }

    @Test
    void namesTheJarThatASchemeNeeds() {
        assertThatThrownBy(() -> storage.exists(new Location("nothing://host/t")))
                .hasMessageContaining("nothing here serves nothing://");
        assertThatThrownBy(() -> storage.exists(new Location("s3a://bucket/t"))).hasMessageContaining("tarn-s3.jar");
    }
}
