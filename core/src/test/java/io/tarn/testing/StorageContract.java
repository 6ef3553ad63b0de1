package io.tarn.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.operation.Export;
import io.tarn.operation.ProgressListener;
import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every storage must do. */
public abstract class StorageContract {
    protected abstract Storage storage();

    /** An empty directory. */
    protected abstract Location root();

    /** What a catalog needs to reach the storage. */
    protected Map<String, String> options() {
        return Map.of();
    }

    /** Whether the backend promises one winner among racing creators. */
    protected boolean createsAtomically() {
        return true;
    }

    protected boolean renamesAtomically() {
        return true;
    }

    protected boolean callsWait() {
        return true;
    }

    @Test
    void declaresWhetherCallsWait() {
        assertThat(storage().callsWait(root())).isEqualTo(callsWait());
    }

    @Test
    void declaresWhatIsAtomic() {
        assertThat(storage().createsAtomically(root())).isEqualTo(createsAtomically());
        assertThat(storage().renamesAtomically(root())).isEqualTo(renamesAtomically());
        assertThat(storage().list(root())).isEmpty();
    }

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
        for (int round = 0; round < 10; round++) {
            Location file = root().child("race/" + round);
            List<Boolean> won = new Workers(createsAtomically() ? 8 : 1)
                    .map(
                            IntStream.range(0, 8).boxed().toList(),
                            racer -> storage().createExclusively(file, new byte[] {racer.byteValue()}));
            assertThat(won).containsOnlyOnce(true);
            assertThat(storage().read(file)).containsExactly(won.indexOf(true));
        }
        assertThat(storage().list(root().child("race"))).hasSize(10);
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

    @Test
    void anEmptyFileCanBeOpened() {
        storage().create(root().child("empty")).close();
        try (InputFile input = storage().open(root().child("empty"))) {
            assertThat(input.sizeBytes()).isZero();
        }
        assertThat(storage().read(root().child("empty"))).isEmpty();
    }

    @Test
    void aCreatedDirectoryExistsWhileEmpty() {
        Location directory = root().child("a b/c+d");
        assertThat(storage().createDirectory(directory)).isTrue();
        assertThat(storage().createDirectory(directory)).isFalse();
        assertThat(storage().exists(directory)).isTrue();
        assertThat(storage().exists(root().child("a"))).isFalse();
        assertThat(storage().list(directory)).isEmpty();
        assertThat(storage().list(directory.parent()))
                .extracting(FileStatus::location, FileStatus::directory)
                .containsExactly(tuple(directory, true));
        storage().delete(directory);
        assertThat(storage().exists(directory)).isFalse();
    }

    @Test
    void aDirectoryOutlivesTheDirectoriesInIt() {
        write("one/t/file", "two/t/file", "one/t2");
        storage().delete(root().child("one/t2"));
        storage().deleteDirectory(root().child("one/t"));
        storage().renameDirectory(root().child("two/t"), root().child("t"));
        assertThat(storage().list(root()))
                .extracting(entry -> entry.location().name())
                .containsExactlyInAnyOrder("one", "two", "t");
    }

    @Test
    void aDirectoryIsMoreThanTheStartOfAName() {
        write("t/a", "t/b=%2F +é/c", "t2/d", "t.e");
        storage().createDirectory(root().child("t/empty"));
        storage().renameDirectory(root().child("t"), root().child("u"));
        assertThat(files()).containsExactlyInAnyOrder("u/a", "u/b=%2F +é/c", "t2/d", "t.e");
        assertThat(storage().exists(root().child("u/empty"))).isTrue();
        storage().deleteDirectory(root().child("t"));
        assertThat(files()).hasSize(4);
    }

    @Test
    void aRenameNeedsItsSourceAndAFreeName() {
        write("a/file", "b/other");
        assertThatThrownBy(() -> storage().renameDirectory(root().child("a"), root().child("b")))
                .isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> storage().renameDirectory(root().child("c"), root().child("d")))
                .isInstanceOf(TarnException.class);
        assertThat(files()).containsExactlyInAnyOrder("a/file", "b/other");
    }

    @Test
    void anExportReplacesAFileOnlyIfAsked() {
        write("out/rows.csv", "out/folder.csv/file");
        Export export = new Export(root().child("out/rows.csv").path(), false, false, options());
        Failures.assertFails(ErrorCode.ALREADY_EXISTS, () -> exportRow(export), "--overwrite");

        exportRow(export.overwriting());
        exportRow(new Export(root().child("out/new.csv").path(), false, false, options()));
        Export ontoFolder = new Export(root().child("out/folder.csv").path(), true, false, options());
        Failures.assertFails(ErrorCode.INVALID_ARGUMENT, () -> exportRow(ontoFolder), "folder");

        assertThat(storage().read(root().child("out/rows.csv"))).asString().isEqualTo("id\n7\n");
        assertThat(storage().read(root().child("out/new.csv"))).asString().isEqualTo("id\n7\n");
        assertThat(files()).hasSize(3);
    }

    private static void exportRow(Export export) {
        RowType type = RowType.of(Field.of("id", DataTypes.INT));
        export.run(type, BatchReader.of(new BatchBuilder(type).add(7).build()), ProgressListener.NONE);
    }

    @Test
    void copiesAFile() {
        storage().replace(root().child("a/x y+%20é"), new byte[] {1, 2});
        storage().copy(root().child("a/x y+%20é"), root().child("b/copy"));
        assertThat(storage().read(root().child("b/copy"))).containsExactly(1, 2);
        Failures.assertFails(
                ErrorCode.NOT_FOUND, () -> storage().copy(root().child("missing"), root().child("c")), "missing");
        assertThat(files()).hasSize(2);
    }

    @Test
    void aLinkOutlivesTheFirstNameOrIsNotMade() {
        storage().replace(root().child("a/file"), new byte[] {1, 2});
        boolean isLinked = storage().link(root().child("a/file"), root().child("b/c/link"));
        storage().delete(root().child("a/file"));
        assertThat(storage().readIfExists(root().child("b/c/link")).map(Arrays::toString))
                .isEqualTo(Optional.of("[1, 2]").filter(content -> isLinked));
    }

    @Test
    void deletesOnlyIfThatIsStillWanted() {
        write("a/1", "a/2");
        assertThat(storage().deleteAllIf(List.of(root().child("a/1")), () -> false))
                .isFalse();
        assertThat(storage().deleteAllIf(List.of(root().child("a/2")), () -> true))
                .isTrue();
        assertThat(files()).containsExactly("a/1");
    }

    @Test
    void deletesManyFilesAtOnce() {
        write("a/1", "a/2", "b/<&>");
        storage().deleteAll(List.of());
        storage().deleteAll(List.of(root().child("a/1"), root().child("missing"), root().child("b/<&>")));
        assertThat(files()).containsExactly("a/2");
        assertThat(storage().fileExists(root().child("a/1"))).isFalse();
        assertThat(storage().fileExists(root().child("a/2"))).isTrue();
    }

    @Test
    void aTableLivesItsWholeLife() {
        Map<String, String> options = new HashMap<>(options());
        options.put("warehouse", root().path());
        try (Catalog catalog = Tarn.catalog(options)) {
            if (createsAtomically()) {
                TableLife.run(catalog, storage());
            } else {
                assertThatThrownBy(() -> TableLife.run(catalog, storage()))
                        .isInstanceOf(TarnException.class)
                        .hasMessageContaining("lock");
            }
        }
    }

    private void write(String... names) {
        for (String name : names) {
            storage().replace(root().child(name), new byte[] {1});
        }
    }

    private List<String> files() {
        List<String> names = new ArrayList<>();
        storage()
                .forEachFile(
                        root(),
                        file -> names.add(
                                file.location().path().substring(root().path().length() + 1)));
        return names;
    }

    @Test
    void tellsWhatLiesAtALocation() {
        storage().replace(root().child("d/f"), new byte[3]);
        FileStatus file = storage().status(root().child("d/f")).orElseThrow();
        assertThat(file.directory()).isFalse();
        assertThat(file.sizeBytes()).isEqualTo(3);
        assertThat(file.modifiedMillis()).isPositive();
        assertThat(storage().status(root().child("d")).map(FileStatus::directory))
                .contains(true);
        assertThat(storage().status(root().child("d/missing"))).isEmpty();
        assertThat(storage().status(root().child("d/f/below/that"))).isEmpty();
    }

    @Test
    void readsInOrderFromAnyPosition() {
        byte[] content = new byte[1 << 20];
        new java.util.Random(1).nextBytes(content);
        storage().replace(root().child("f"), content);
        try (InputFile input = storage().open(root().child("f"))) {
            for (int at : new int[] {0, 100, 200, 70_000, 5, content.length - 100, 300}) {
                byte[] piece = new byte[100];
                input.readInOrder(at, piece, 0, piece.length);
                assertThat(piece).isEqualTo(Arrays.copyOfRange(content, at, at + piece.length));
            }
        }
    }

    @Test
    void aMovedFileReplacesAnother() {
        storage().replace(root().child("from"), new byte[3]);
        storage().replace(root().child("to"), new byte[5]);
        storage().moveFile(root().child("from"), root().child("to"));
        assertThat(storage().read(root().child("to"))).hasSize(3);
    }

    @Test
    void movesAFileAndBrowsesByPrefix() {
        for (String name : List.of(".staged", "ab", "b")) {
            storage().replace(root().child(name), new byte[3]);
        }
        storage().moveFile(root().child(".staged"), root().child("a b/c/d"));
        assertThat(storage().fileExists(root().child(".staged"))).isFalse();
        assertThat(storage().read(root().child("a b/c/d"))).hasSize(3);
        try (Stream<FileStatus> entries = storage().browse(root(), "a", Storage.Reach.ONE_LEVEL);
                Stream<FileStatus> deep = storage().browse(root(), "a ", Storage.Reach.ANY_DEPTH);
                Stream<FileStatus> none = storage().browse(root().child("missing"), "", Storage.Reach.ANY_DEPTH);
                Stream<FileStatus> inFile = storage().browse(root().child("b"), "", Storage.Reach.ONE_LEVEL)) {
            assertThat(entries.map(entry -> entry.location().name() + " " + entry.directory()))
                    .containsExactlyInAnyOrder("a b true", "ab false");
            assertThat(deep.map(FileStatus::location))
                    .singleElement()
                    .isIn(root().child("a b"), root().child("a b/c/d"));
            assertThat(Stream.concat(none, inFile)).isEmpty();
        }
    }
}
