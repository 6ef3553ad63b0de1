package io.tarn.internal.snapshot;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotStoreTest {
    @TempDir
    Path table;

    @Test
    void everyFieldReadsBack() {
        Snapshot full = new Snapshot(
                1,
                "uuid",
                2,
                new Snapshot.ManifestList("base", 3L),
                new Snapshot.ManifestList("delta", null),
                new Snapshot.ManifestList("changes", 4L),
                "index",
                "user \"é\"",
                Long.MAX_VALUE,
                CommitKind.OVERWRITE,
                5,
                6,
                -7,
                8L,
                Long.MIN_VALUE,
                "stats",
                Map.of("k", "v"),
                9L,
                "DELETE",
                "tarn");

        assertThat(store().latest()).isEmpty();
        assertThat(store().publish(full)).isTrue();
        assertThat(store().latest()).contains(full);
        assertThat(file("LATEST")).hasContent("1");
        assertThat(file("EARLIEST")).hasContent("1");
    }

    @Test
    void oneOfManyRacersWinsAnId() {
        publishUpTo(1);
        List<Snapshot> winners = IntStream.range(0, 16)
                .parallel()
                .mapToObj(racer -> snapshot(2, "racer " + racer))
                .filter(snapshot -> store().publish(snapshot))
                .toList();

        assertThat(winners).containsExactly(store().read(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "8", "9", "10", "500", "", "junk", "-3", "9\n"})
    void aWrongHintChangesNoAnswer(String hint) throws IOException {
        publishUpTo(9);
        Files.writeString(file("LATEST"), hint);
        Files.writeString(file("snapshot-11.bak"), "");

        assertThat(store().latest()).contains(snapshot(9, "user"));
    }

    @Test
    void aHintThatCannotBeWrittenDoesNotFailTheCommit() throws IOException {
        Files.createDirectories(file("EARLIEST").resolve("in-the-way"));

        assertThat(store().publish(snapshot(1, "user"))).isTrue();
        assertThat(store().latest()).contains(snapshot(1, "user"));
    }

    @Test
    void aReusedIdIsReadAfresh() throws IOException {
        publishUpTo(2);
        SnapshotStore reader = store();
        assertThat(reader.latest()).contains(snapshot(2, "user"));

        Files.delete(file("snapshot-2"));
        store().publish(snapshot(2, "after rollback"));

        assertThat(reader.latest()).contains(snapshot(2, "after rollback"));
    }

    @Test
    void expiredIdsAreNeitherReadNorUsedAgain() throws IOException {
        assertFails(ErrorCode.NOT_FOUND, () -> store().read(1), "no snapshots");
        publishUpTo(4);
        Files.delete(file("snapshot-1"));
        Files.delete(file("snapshot-2"));
        Files.writeString(file("LATEST"), "1");

        assertThat(store().publish(snapshot(1, "slow"))).isFalse();
        assertThat(store().publish(snapshot(2, "slow"))).isFalse();
        assertThat(store().latest()).contains(snapshot(4, "user"));
        assertFails(ErrorCode.NOT_FOUND, () -> store().read(2), "snapshot 2", "expired", "from 3 to 4");
        assertFails(ErrorCode.NOT_FOUND, () -> store().read(5), "does not exist yet", "from 3 to 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version" : 3 | "version" : 4 | UNSUPPORTED  | version is 4
            APPEND        | REWIND        | UNSUPPORTED  | REWIND
            "id" : 1      | "id" : 7      | CORRUPT_FILE | holds snapshot 7
            "id" : 1      | "id" : "one"  | CORRUPT_FILE | wrong type
            baseManifest  | lostManifest  | CORRUPT_FILE | is missing
            }             | ''            | CORRUPT_FILE | malformed
            """)
    void aFileThatIsNotUnderstoodIsNamed(String good, String bad, ErrorCode code, String problem) throws IOException {
        publishUpTo(1);
        Files.writeString(
                file("snapshot-1"), Files.readString(file("snapshot-1")).replace(good, bad));

        assertFails(code, () -> store().latest(), "snapshot-1", problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "1 2 3", "10", "5 6 7 8 9 10 11 12 15", "2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19"})
    void aSearchFindsTheNeighboursOfAPlaceWhateverIsMissing(String missing) throws IOException {
        publishUpTo(20);
        for (String id : missing.split(" ", -1)) {
            Files.deleteIfExists(file("snapshot-" + id));
        }
        TreeSet<Long> kept = new TreeSet<>(Arrays.stream(store().ids()).boxed().toList());

        LongStream.rangeClosed(0, 21).forEach(place -> {
            SnapshotSearch search = SnapshotSearch.of(store(), snapshot -> snapshot.id() >= place);
            assertThat(search.first().map(Snapshot::id)).isEqualTo(Optional.ofNullable(kept.ceiling(place)));
            assertThat(search.lastBefore().map(Snapshot::id)).isEqualTo(Optional.ofNullable(kept.lower(place)));
        });
    }

    @Test
    void aPlaceThatExpiresDuringTheSearchHasNoOlderSnapshotStandIn() {
        publishUpTo(20);
        SnapshotSearch search = SnapshotSearch.of(store(), snapshot -> {
            if (snapshot.id() == 20) {
                LongStream.rangeClosed(1, 12)
                        .forEach(id -> new LocalStorage().delete(Location.of(file("snapshot-" + id))));
            }
            return snapshot.id() > 7;
        });

        assertThat(search.lastBefore()).isEmpty();
        assertThat(search.first().map(Snapshot::id)).contains(13L);
    }

    private SnapshotStore store() {
        return new SnapshotStore(new LocalStorage(), Location.of(table));
    }

    private Path file(String name) {
        return table.resolve("snapshot").resolve(name);
    }

    private void publishUpTo(int lastId) {
        for (int id = 1; id <= lastId; id++) {
            assertThat(store().publish(snapshot(id, "user"))).isTrue();
        }
    }

    private static Snapshot snapshot(long id, String user) {
        Snapshot.ManifestList list = new Snapshot.ManifestList("list", 1L);
        return new Snapshot(
                id,
                null,
                0,
                list,
                list,
                null,
                null,
                user,
                0,
                CommitKind.APPEND,
                0,
                0,
                0,
                null,
                null,
                null,
                Map.of(),
                null,
                null,
                null);
    }
}
