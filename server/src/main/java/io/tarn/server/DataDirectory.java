package io.tarn.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's own files, which only its user may read. */
final class DataDirectory implements AutoCloseable {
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
        Path file = directory.resolve("admin-token");
        try {
            Files.deleteIfExists(file);
            try (FileChannel channel = openPrivate(file)) {
                channel.write(ByteBuffer.wrap((token + "\n").getBytes(UTF_8)));
                channel.force(true);
            }
            return file;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private FileChannel openPrivate(Path file) throws IOException {
        Files.createDirectories(directory);
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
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
