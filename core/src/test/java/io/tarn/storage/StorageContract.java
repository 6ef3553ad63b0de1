package io.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every storage must do. */
abstract class StorageContract {
    abstract Storage storage();

    /** An empty directory. */
    abstract Location root();

    @Test
    void readsBackWhatWasWritten() {
        byte[] content = new byte[700_000];
        new Random(1).nextBytes(content);
        Location file = root().child("a=x y%2F/é/file");
        try (OutputFile output = storage().create(file)) {
            output.write(content, 0, 10);
            output.write(content, 10, content.length - 10);
            assertThat(output.position()).isEqualTo(content.length);
        }
        storage().sync(root(), List.of(file));

        assertThat(storage().read(file)).isEqualTo(content);
        try (InputFile input = storage().open(file)) {
            byte[] part = new byte[600_002];
            input.read(5, part, 2, 600_000);
            assertThat(Arrays.copyOfRange(part, 2, part.length)).isEqualTo(Arrays.copyOfRange(content, 5, 600_005));
            assertThatThrownBy(() -> input.read(input.sizeBytes() - 1, part, 0, 2))
                    .hasMessageContaining("ends before");
        }
    }

    @Test
    void reportsWhatIsMissing() {
        Location missing = root().child("missing");
        storage().delete(missing);
        storage().deleteDirectory(missing);
        assertThat(storage().exists(missing)).isFalse();
        assertThat(storage().readIfExists(missing)).isEmpty();
        assertThat(storage().list(missing)).isEmpty();
        assertThatThrownBy(() -> storage().open(missing))
                .isInstanceOfSatisfying(
                        TarnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NOT_FOUND));
    }

    @Test
    void oneOfManyRacersCreatesAFile() {
        for (int round = 0; round < 20; round++) {
            Location file = root().child("race/" + round);
            List<Boolean> won = new Workers(8)
                    .map(
                            IntStream.range(0, 8).boxed().toList(),
                            racer -> storage().createExclusively(file, new byte[] {racer.byteValue()}));
            assertThat(won).containsOnlyOnce(true);
            assertThat(storage().read(file)).containsExactly(won.indexOf(true));
        }
        assertThat(storage().list(root().child("race"))).hasSize(20);
    }

    @Test
    void replacesRenamesAndDeletes() {
        storage().replace(root().child("d/hint"), new byte[] {1});
        storage().replace(root().child("d/hint"), new byte[] {2, 3});
        assertThat(storage().createDirectory(root().child("d"))).isFalse();
        storage().renameDirectory(root().child("d"), root().child("e"));

        assertThat(storage().list(root().child("e"))).singleElement().satisfies(entry -> {
            assertThat(entry.location()).isEqualTo(root().child("e/hint"));
            assertThat(entry.sizeBytes()).isEqualTo(2);
        });
        storage().deleteDirectory(root().child("e"));
        assertThat(storage().list(root())).isEmpty();
    }
}
