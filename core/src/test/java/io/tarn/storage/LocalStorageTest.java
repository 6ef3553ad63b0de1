package io.tarn.storage;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tarn.error.ErrorCode;
import io.tarn.testing.StorageContract;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LocalStorageTest extends StorageContract {
    @TempDir
    Path directory;

    @Override
    protected Storage storage() {
        return new LocalStorage();
    }

    @Override
    protected boolean callsWait() {
        return false;
    }

    @Override
    protected Location root() {
        return Location.of(directory);
    }

    @Test
    void deletingADirectoryDoesNotFollowLinks() throws IOException {
        Path kept = Files.writeString(
                Files.createDirectory(directory.resolve("other")).resolve("kept"), "x");
        Files.createSymbolicLink(
                Files.createDirectory(directory.resolve("doomed")).resolve("link"), kept.getParent());
        storage().deleteDirectory(root().child("doomed"));
        assertThat(kept).exists();
        assertThat(directory.resolve("doomed")).doesNotExist();
    }

    @Test
    void aFileThatIsSyncedWhileItIsWrittenComesOutWhole() throws IOException {
        byte[] content = new byte[20 << 20];
        new Random(1).nextBytes(content);
        try (OutputFile output = storage().create(root().child("large"))) {
            output.expectSync();
            for (int at = 0; at < content.length; at += 1 << 20) {
                output.write(content, at, 1 << 20);
            }
        }
        assertThat(Files.readAllBytes(directory.resolve("large"))).isEqualTo(content);
    }

    @Test
    void aFailedEarlySyncFailsTheFile() throws IOException {
        // Linux refuses to sync this device.
        assumeTrue(System.getProperty("os.name").equals("Linux"));
        Path device = Path.of("/dev/null");
        OutputFile output = new LocalOutput(Location.of(device), FileChannel.open(device, StandardOpenOption.WRITE));
        output.expectSync();
        byte[] piece = new byte[1 << 20];
        assertFails(
                ErrorCode.STORAGE,
                () -> {
                    try (output) {
                        for (int i = 0; i < 1000; i++) {
                            output.write(piece);
                        }
                    }
                },
                "Cannot sync");
    }

    @Test
    void takesEverySpellingOfALocalPathAndNoOther() {
        for (String spelled : List.of("/w/a%2Fb", "file:/w/a%2Fb", "file:///w/a%2Fb/")) {
            assertThat(LocalStorage.pathOf(new Location(spelled))).isEqualTo(Path.of("/w/a%2Fb"));
        }
        assertThatThrownBy(() -> LocalStorage.pathOf(new Location("file://host/w")))
                .hasMessageContaining("only local");
    }
}
