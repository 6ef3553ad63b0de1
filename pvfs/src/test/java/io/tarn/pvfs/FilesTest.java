package io.tarn.pvfs;

import static io.tarn.pvfs.Contents.names;
import static io.tarn.pvfs.Contents.text;
import static io.tarn.pvfs.Contents.write;
import static io.tarn.pvfs.Lake.LOCAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.pvfs.Node;
import io.tarn.internal.pvfs.Pvfs;
import io.tarn.internal.pvfs.PvfsPath;
import io.tarn.internal.pvfs.VirtualNode;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.OutputFile;
import io.tarn.testing.ObservedStorage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What Hadoop's contract leaves open, on each kind of storage. */
final class FilesTest {
    @ParameterizedTest
    @EnumSource
    void listsTheFilesAtAnyDepth(Lake lake) throws IOException {
        Path table = lake.newObjectTable();
        try (FileSystem files = lake.open()) {
            for (String name : List.of("d/a", "d/p=1/q=%2F/b", "d/p=2/c", "d2/other")) {
                try (OutputStream output = files.create(new Path(table, name))) {
                    output.write(new byte[name.length()]);
                }
            }
            files.mkdirs(new Path(table, "d/empty"));

            assertThat(RemoteIterators.toList(files.listFiles(new Path(table, "d"), true)))
                    .map(file -> file.getPath() + " " + file.getLen() + " " + file.getBlockLocations().length)
                    .containsExactly(table + "/d/a 3 1", table + "/d/p=1/q=%2F/b 13 1", table + "/d/p=2/c 7 1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsALargeFileInAnyOrderAndReportsItTruly(Lake lake) throws IOException {
        byte[] content = Contents.random(9_500_000);
        Path file = new Path(lake.newObjectTable(), "d/large");
        Random random = new Random(1);
        try (FileSystem files = lake.open()) {
            long startMillis = System.currentTimeMillis();
            try (OutputStream output = files.create(file)) {
                for (int at = 0; at < content.length; ) {
                    int length = Math.min(content.length - at, 1 << random.nextInt(19));
                    output.write(content, at, length);
                    at += length;
                }
            }
            FileStatus status = files.getFileStatus(file);
            assertThat(status.getLen()).isEqualTo(content.length);
            assertThat(status.getBlockSize()).isEqualTo(128 << 20);
            assertThat(status.getModificationTime()).isBetween(startMillis - 2000, System.currentTimeMillis() + 2000);
            try (FSDataInputStream input = files.open(file)) {
                assertThat(input.readAllBytes()).isEqualTo(content);
                for (int step = 0; step < 100; step++) {
                    if (step % 5 == 0) {
                        input.seek(random.nextInt(content.length));
                    }
                    int at = (int) input.getPos();
                    int length = 1 << random.nextInt(18);
                    assertThat(input.readNBytes(length))
                            .isEqualTo(Arrays.copyOfRange(content, at, Math.min(content.length, at + length)));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFileIsReplacedOnlyByAWholeOne(Lake lake) throws IOException {
        Path table = lake.newObjectTable();
        Path file = new Path(table, "f");
        try (FileSystem files = lake.open();
                Pvfs pvfs = new Pvfs(lake.options())) {
            write(files, file, "old");
            OutputFile abandoned =
                    pvfs.node(PvfsPath.parse(file.toString())).create(Node.IfExists.REPLACE, Node.Visibility.EARLY);
            abandoned.write(new byte[9 << 20]);
            abandoned.abandon();
            try (OutputStream output = files.create(file, true)) {
                output.write('n');
                output.flush();
                assertThat(text(files, file)).isEqualTo("old");
            }
            assertThat(text(files, file)).isEqualTo("n");
            assertThat(names(files, table)).containsExactly("f");
            assertThat(files.rename(file, new Path(table, "a/b/f"))
                            && files.rename(new Path(table, "a/b"), new Path(table, "c/d")))
                    .isTrue();
            assertThat(files.delete(new Path(table, "c/d/f"), false)).isTrue();
            assertThat(names(files, new Path(table, "c"))).containsExactly("d");
            assertThat(names(files, table)).containsExactly("a", "c");
        }
    }

    @Test
    void streamsCloseTheirFilesAndAFailedWriteLeavesNothing() throws IOException {
        ObservedStorage storage = new ObservedStorage();
        try (Pvfs pvfs = new Pvfs(LOCAL.options(), Clock.systemUTC(), options -> storage)) {
            VirtualNode table = pvfs.node(PvfsPath.parse(LOCAL.newObjectTable().toString()));
            new PvfsOutputStream(table.child("whole").create(Node.IfExists.FAIL, Node.Visibility.EARLY)).close();
            InputStream input = new PvfsInputStream(table.child("whole").open(), new FileSystem.Statistics("pvfs"));
            OutputStream output =
                    new PvfsOutputStream(table.child("part").create(Node.IfExists.FAIL, Node.Visibility.EARLY));
            assertThat(storage.openFiles()).isEqualTo(2);
            storage.listen((operation, location, moment) -> {
                if (operation.equals("write")) {
                    throw new TarnException(ErrorCode.STORAGE, "The disk is full.");
                }
            });
            assertThatThrownBy(() -> output.write(new byte[1 << 20]))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("full");
            assertThatThrownBy(output::close).isInstanceOf(IOException.class);
            input.close();
            assertThat(storage.openFiles()).isZero();
            assertThat(table.children()).extracting(Node.Entry::name).containsExactly("whole");
        }
    }

    @Test
    void reachesAnExternalTable() throws IOException {
        java.nio.file.Path directory = Files.createDirectories(
                LocalStorage.pathOf(LOCAL.settings().externalLocations().get(0).child("photos")));
        Files.writeString(directory.resolve("f"), "x");
        Path table = LOCAL.newTable(Lake.objects().withOption("path", directory.toString()));
        try (FileSystem files = LOCAL.open()) {
            assertThat(text(files, new Path(table, "f"))).isEqualTo("x");
        }
    }

    @Test
    void servesAFileContext() throws IOException {
        Configuration configuration = LOCAL.configuration();
        configuration.set("fs.AbstractFileSystem.pvfs.impl", PvfsAbstractFileSystem.class.getName());
        FileContext context = FileContext.getFileContext(configuration);
        Path table = LOCAL.newObjectTable();
        context.mkdir(new Path(table, "d"), FsPermission.getDirDefault(), false);
        for (String text : List.of("one", "two")) {
            try (OutputStream output = context.create(new Path(table, "temporary"), EnumSet.of(CreateFlag.CREATE))) {
                output.write(text.getBytes(UTF_8));
            }
            context.rename(
                    new Path(table, "temporary"),
                    new Path(table, "d/f"),
                    org.apache.hadoop.fs.Options.Rename.OVERWRITE);
        }
        assertThat(context.util().listStatus(new Path(table, "d")))
                .extracting(FileStatus::getPath)
                .containsExactly(new Path(table, "d/f"));
        try (InputStream input = context.open(new Path(table, "d/f"))) {
            assertThat(input).hasContent("two");
        }
        assertThatThrownBy(
                        () -> context.create(new Path(table, "d/f"), EnumSet.of(CreateFlag.CREATE, CreateFlag.APPEND)))
                .isInstanceOfAny(IOException.class, UnsupportedOperationException.class);
        assertThat(context.delete(new Path(table, "d"), true)).isTrue();
    }
}
