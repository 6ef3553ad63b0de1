package io.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StoragesTest {
    private final Storage storage = Storages.open(Map.of());

    @Test
    void pathsAndFileUrisAreLocal(@TempDir Path directory) {
        storage.replace(new Location("file:" + directory + "/a://b"), new byte[] {1});
        assertThat(storage.read(new Location(directory + "/a://b"))).containsExactly(1);
    }

    @Test
    void namesTheJarThatASchemeNeeds() {
        assertThatThrownBy(() -> storage.exists(new Location("S3A://bucket/t"))).hasMessageContaining("tarn-s3.jar");
        assertThatThrownBy(() -> storage.exists(new Location("hdfs:///t"))).hasMessageContaining("tarn-hadoop.jar");
    }

    @Test
    void anAbsolutePathStaysOnItsStorage() {
        assertThat(new Location("s3://b/w/t").resolve("/data")).hasToString("s3://b/data");
        assertThat(new Location("s3://b").resolve("/data")).hasToString("s3://b/data");
        assertThat(new Location("hdfs:///w/t").resolve("/data")).hasToString("hdfs:///data");
        assertThat(new Location("/w/t").resolve("/data")).hasToString("/data");
        assertThat(new Location("/w/t").resolve("s3://b/data")).hasToString("s3://b/data");
    }

    @Test
    void neverRepeatsAPassword() {
        for (String secret : List.of("hush", "hu/sh+hush", "hush@hush")) {
            assertThatThrownBy(() -> storage.exists(new Location("s3://key:" + secret + "@bucket/t")))
                    .hasMessageContaining("s3://***@bucket/t")
                    .hasMessageNotContaining("hush");
        }
        for (String plain : List.of("hdfs://host:8020/mail=a@b", "abfs://container@account/t", "s3://b/t=1:2@3")) {
            assertThat(new Location(plain)).hasToString(plain);
        }
    }
}
