package io.tarn.pvfs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Times PVFS beside Hadoop's own file system for the same storage, on the same files: {@code ./scripts/bench pvfs}. */
public final class PvfsBenchmark {
    private static final int MIN_ROUNDS = 7;
    private static final Duration TIME = Duration.ofSeconds(Integer.getInteger("tarn.seconds", 5));
    /** A pattern for the workloads to time. */
    private static final String ONLY = System.getProperty("tarn.only", "");

    private static final Duration WARM_UP = TIME.dividedBy(2);
    private static final int WARMING_CALLS = 10_000;
    private static final int MB = 1 << 20;
    private static final int SMALL_BYTES = 1024;
    private static final byte[] DATA = Contents.random(MB);

    private final Lake lake;
    private final Side virtual;
    private final Side direct;

    /** One table's directory, as a file system reaches it. */
    private record Side(FileSystem files, Path root) {
        Path at(String name) {
            return new Path(root, name);
        }
    }

    /** Has no permissions, as PVFS has none. Without its native library, Hadoop would start {@code chmod} or {@code ls} for each file. */
    public static final class PlainLocalFileSystem extends RawLocalFileSystem {
        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public FileStatus[] listStatus(Path path) throws IOException {
            return Stream.of(super.listStatus(path))
                    .map(file -> new FileStatus(
                            file.getLen(),
                            file.isDirectory(),
                            1,
                            file.getBlockSize(),
                            file.getModificationTime(),
                            file.getPath()))
                    .toArray(FileStatus[]::new);
        }
    }

    private interface Work {
        /** Returns how many bytes it moved. */
        long on(Side side) throws IOException;
    }

    private PvfsBenchmark(Lake lake, FileSystem files, Path table, Side direct) {
        this.lake = lake;
        virtual = new Side(files, table);
        this.direct = direct;
    }

    /** Takes {@code local}, {@code s3}, or nothing for both. */
    public static void main(String[] arguments) throws IOException {
        System.out.printf(
                "%d cores. Medians of the rounds that fit in %d s, after a warm-up.%n%n",
                Runtime.getRuntime().availableProcessors(), TIME.toSeconds());
        System.out.println(
                "| Storage | Workload | Direct, ms | PVFS, ms | Speed | Rounds | Catalog calls |\n|---|---|---|---|---|---|---|");
        for (String name : arguments.length == 0 ? List.of("local", "s3") : List.of(arguments)) {
            Lake lake = Lake.valueOf(name.toUpperCase(Locale.ROOT));
            Path table = lake.newObjectTable();
            // A server that has run for a while has compiled its code.
            for (int call = 0; call < WARMING_CALLS; call++) {
                lake.catalog().table(Lake.nameOf(table));
            }
            Path root = new Path(
                    lake.catalog().table(Lake.nameOf(table)).location().path().replace("s3://", "s3a://"));
            try (FileSystem files = lake.open();
                    FileSystem own = directFiles(lake, table, root)) {
                new PvfsBenchmark(lake, files, table, new Side(own, root)).run();
            }
        }
        // The servers' threads would keep the process alive.
        System.exit(0);
    }

    /** The local disk without Hadoop's checksums, or S3A with the credentials that are vended for the table. */
    private static FileSystem directFiles(Lake lake, Path table, Path root) throws IOException {
        Configuration configuration = new Configuration();
        configuration.set("fs.file.impl", PlainLocalFileSystem.class.getName());
        // The size of PVFS's buffers. Hadoop's default is 4 KB.
        configuration.setInt("io.file.buffer.size", 64 << 10);
        Map<String, String> options = new HashMap<>(lake.settings().options());
        options.putAll(lake.server()
                .admin()
                .get("/v1/%s/databases/%s/tables/%s/token".formatted(Lake.CATALOG, Lake.DATABASE, table.getName()))
                .ok()
                .textMap("token"));
        options.forEach((key, value) -> configuration.set(
                key.replace("s3.", "fs.s3a.").replace('-', '.').replace("s3a.region", "s3a.endpoint.region"), value));
        configuration.set(
                "fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
        configuration.set("fs.s3a.fast.upload.buffer", "array");
        configuration.set("fs.s3a.multipart.size", "8M");
        return FileSystem.newInstance(root.toUri(), configuration);
    }

    private void run() throws IOException {
        boolean isLocal = lake == Lake.LOCAL;
        long size = (isLocal ? 512L : 128L) * MB;
        int written = isLocal ? 5_000 : 50;
        int read = isLocal ? 10_000 : 300;
        int seeks = isLocal ? 10_000 : 200;
        compare(
                "Write " + size / MB + " MB",
                size,
                () -> direct.files().delete(direct.at("large"), false),
                side -> write(side, "large", size));
        if (!virtual.files().exists(virtual.at("large"))) {
            write(virtual, "large", size);
        }
        compare("Read it, 64 KB at a time", size, side -> read(side, "large", new byte[64 << 10]));
        compare("Read it, 4 KB at a time", size, side -> read(side, "large", new byte[4 << 10]));
        compare(
                "Read %,d pieces of 16 KB by position".formatted(seeks),
                seeks * 16_384L,
                side -> readPieces(side, size, seeks));
        compare("Read 64 ranges of 1 MB, vectored", 64L * MB, side -> readVectored(side, size));
        compare(
                "Write %,d files of 1 KB".formatted(written),
                (long) written * SMALL_BYTES,
                () -> direct.files().delete(direct.at("new"), true),
                side -> writeSmall(side, "new", written));
        compareListings(isLocal ? 1_000 : 100);
        compareListings(isLocal ? 10_000 : 1_000);
        if (!isChosen("Open and read")) {
            return;
        }
        writeSmall(virtual, "small", read);
        compare(
                "Open and read %,d files of 1 KB".formatted(read),
                (long) read * SMALL_BYTES,
                side -> readSmall(side, read));
        long calls = lake.catalogCalls();
        long startNanos = System.nanoTime();
        // Other settings give it a connection of its own.
        try (FileSystem fresh = lake.open("cache-enabled", "true")) {
            readSmall(new Side(fresh, virtual.root()), read);
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | The same in a new file system, once | | %,.0f | | | %d |%n",
                storageName(),
                (System.nanoTime() - startNanos) / 1e6,
                lake.catalogCalls() - calls);
    }

    private void compareListings(int partitions) throws IOException {
        String workload = "List the files of %,d partitions".formatted(partitions);
        String top = "partitions" + partitions;
        for (int i = 0; i < partitions && isChosen(workload); i++) {
            write(virtual, top + "/p=" + i + "/f", SMALL_BYTES);
        }
        compare(workload, (long) partitions * SMALL_BYTES, side -> {
            long bytes = 0;
            for (var files = side.files().listFiles(side.at(top), true); files.hasNext(); ) {
                bytes += files.next().getLen();
            }
            return bytes;
        });
    }

    private static boolean isChosen(String workload) {
        return Pattern.compile(ONLY).matcher(workload).find();
    }

    /** Uses the direct side, so that PVFS makes no catalog call outside its own time. */
    private interface Preparation {
        void run() throws IOException;
    }

    private void compare(String workload, long bytes, Work work) throws IOException {
        compare(workload, bytes, () -> {}, work);
    }

    /** The sides take turns, and each goes first in every other round. */
    private void compare(String workload, long bytes, Preparation untimed, Work work) throws IOException {
        if (!isChosen(workload)) {
            return;
        }
        List<Side> sides = List.of(direct, virtual);
        List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
        long warmNanos = System.nanoTime() + WARM_UP.toNanos();
        while (System.nanoTime() < warmNanos) {
            for (Side side : sides) {
                untimed.run();
                work.on(side);
            }
        }
        long endNanos = System.nanoTime() + TIME.toNanos();
        for (int round = 0; round < MIN_ROUNDS || System.nanoTime() < endNanos; round++) {
            for (int turn = 0; turn < sides.size(); turn++) {
                int side = (round + turn) % sides.size();
                untimed.run();
                long startNanos = System.nanoTime();
                long moved = work.on(sides.get(side));
                millis.get(side).add((System.nanoTime() - startNanos) / 1e6);
                assertThat(moved).as(workload).isEqualTo(bytes);
            }
        }
        millis.forEach(Collections::sort);
        int rounds = millis.get(0).size();
        double own = millis.get(0).get(rounds / 2);
        double through = millis.get(1).get(rounds / 2);
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,.1f | %,.1f | %,.0f%% | %d | |%n",
                storageName(),
                workload,
                own,
                through,
                100 * own / through,
                rounds);
    }

    private String storageName() {
        return lake == Lake.S3 ? "MinIO" : lake.name().toLowerCase(Locale.ROOT);
    }

    private static long write(Side side, String name, long size) throws IOException {
        try (FSDataOutputStream output = side.files().create(side.at(name), false)) {
            int length = (int) Math.min(size, 64 << 10);
            for (long at = 0; at < size; at += length) {
                output.write(DATA, (int) (at % MB), length);
            }
            return output.getPos();
        }
    }

    private static long writeSmall(Side side, String directory, int count) throws IOException {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += write(side, directory + "/f" + i, SMALL_BYTES);
        }
        return total;
    }

    private static long read(Side side, String name, byte[] buffer) throws IOException {
        long total = 0;
        try (InputStream input = side.files().open(side.at(name))) {
            for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
                check(buffer[0], total);
                total += count;
            }
        }
        return total;
    }

    private static long readSmall(Side side, int count) throws IOException {
        byte[] buffer = new byte[4 << 10];
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += read(side, "small/f" + i, buffer);
        }
        return total;
    }

    private static long readPieces(Side side, long size, int count) throws IOException {
        byte[] buffer = new byte[16_384];
        Random random = new Random(1);
        try (FSDataInputStream input = side.files().open(side.at("large"))) {
            for (int i = 0; i < count; i++) {
                long position = random.nextLong(size - buffer.length);
                input.readFully(position, buffer);
                check(buffer[0], position);
            }
        }
        return (long) count * buffer.length;
    }

    private static long readVectored(Side side, long size) throws IOException {
        List<FileRange> ranges = IntStream.range(0, 64)
                .mapToObj(i -> FileRange.createFileRange(size / 64 * i + i, MB))
                .toList();
        long total = 0;
        try (FSDataInputStream input = side.files().open(side.at("large"))) {
            input.readVectored(ranges, ByteBuffer::allocate);
            for (FileRange range : ranges) {
                ByteBuffer data = range.getData().join();
                total += data.remaining();
                check(data.get(), range.getOffset());
            }
        }
        return total;
    }

    private static void check(byte found, long position) {
        if (found != DATA[(int) (position % MB)]) {
            throw new IllegalStateException("The byte at " + position + " is wrong");
        }
    }
}
