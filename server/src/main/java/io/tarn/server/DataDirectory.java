package io.tarn.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's own files, which only its user may read. */
final class DataDirectory implements AutoCloseable {
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");

    private final Path directory;
    private @Nullable FileChannel lock;

    DataDirectory(Path directory) {
        this.directory = directory.toAbsolutePath().normalize();
    }

    /** SQLite serves one server, since that one's table locks are in its memory. */
    String claimSqlite() {
        try {
            Path database = directory.resolve("catalog.db");
            lock = openPrivate(directory.resolve("lock"));
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            // SQLite gives its other files this one's permissions.
            openPrivate(database).close();
            return "jdbc:sqlite:" + database.toUri();
        } catch (OverlappingFileLockException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Another server is using " + directory
                            + ". Stop it, or choose another data directory. Several servers need PostgreSQL.",
                    e);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    Path writeAdminToken(String token) {
        return write("admin-token", token);
    }

    /** Tells {@code tarn admin} where the server that last started here listens. A server that needs no directory makes none. */
    void noteAddress(URI address) {
        if (Files.isDirectory(directory)) {
            write("address", address.toString());
        }
    }

    private Path write(String name, String line) {
        Path file = directory.resolve(name);
        try {
            Files.deleteIfExists(file);
            try (FileChannel channel = openPrivate(file)) {
                channel.write(ByteBuffer.wrap((line + "\n").getBytes(UTF_8)));
                channel.force(true);
            }
            return file;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private FileChannel openPrivate(Path file) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        }
        if (Files.exists(file)) {
            // One that was restored from a backup may be open to all.
            Files.setPosixFilePermissions(file, PRIVATE);
        }
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PRIVATE));
    }

    private TarnException unusable(IOException cause) {
        return new TarnException(
                ErrorCode.STORAGE, "Cannot use the data directory " + directory + ": " + cause + ".", cause);
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }
}
