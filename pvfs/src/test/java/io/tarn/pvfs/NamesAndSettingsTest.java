package io.tarn.pvfs;

import static io.tarn.pvfs.Contents.text;
import static io.tarn.pvfs.Contents.write;
import static io.tarn.pvfs.Lake.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.internal.json.JsonObject;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** What a user of Paimon's virtual file system expects of this one. */
final class NamesAndSettingsTest {
    @Test
    void catalogsDatabasesAndTablesAreDirectoriesThatListVirtualPaths() throws IOException {
        Path table = LOCAL.newObjectTable();
        try (FileSystem files = LOCAL.open()) {
            Path file = write(files, new Path(table, "a.csv"), "1");
            for (Path child : List.of(table.getParent(), table, file)) {
                Path directory = child.getParent();
                assertThat(files.listStatus(directory))
                        .extracting(FileStatus::getPath)
                        .contains(child);
                assertThat(files.getFileStatus(directory).isDirectory()).isTrue();
                assertThatThrownBy(() -> files.open(directory))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("directory");
            }
        }
    }

    @Test
    void aWrittenFileCommitsNoSnapshot() throws IOException {
        Path table = LOCAL.newTable(TableFixtures.keyValue());
        try (FileSystem files = LOCAL.open("tarn.allow-table-writes", "true")) {
            assertThat(text(files, write(files, new Path(table, "bucket-0/data.parquet"), "x")))
                    .isEqualTo("x");
        }
        assertThat(LOCAL.catalog().table(Lake.nameOf(table)).latestSnapshot()).isEmpty();
    }

    @Test
    void takesItsClassNameAndADlfKeyFromTheConfiguration() throws IOException {
        JsonObject key = LOCAL.server()
                .admin()
                .post("/admin/credentials", "{'principal': 'admin', 'dlf': true}")
                .ok();
        Configuration configuration = LOCAL.configuration(
                "token.provider", "dlf", "dlf.region", "local", "dlf.access-key-id", key.text("id"));
        configuration.unset("fs.pvfs.token");
        configuration.set("fs.pvfs.impl", "io.tarn.pvfs.PvfsFileSystem");
        configuration.set("fs.pvfs.dlf.access-key-secret", key.text("secret"));
        Path file = new Path(LOCAL.newObjectTable(), "a.csv");

        try (FileSystem files = file.getFileSystem(configuration)) {
            assertThat(text(files, write(files, file, "1,one"))).isEqualTo("1,one");
        }
        configuration.set("fs.pvfs.dlf.access-key-secret", "wrong");
        try (FileSystem files = file.getFileSystem(configuration)) {
            assertThatThrownBy(() -> files.open(file)).hasMessageContaining("401");
        }
    }
}
