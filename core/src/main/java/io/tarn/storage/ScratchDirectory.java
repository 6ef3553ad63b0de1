package io.tarn.storage;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A private directory under {@code java.io.tmpdir} for data that does not fit in memory. Closing deletes it. */
public final class ScratchDirectory implements AutoCloseable {
    private final Path path;
    private final AtomicInteger files = new AtomicInteger();

    public ScratchDirectory() {
        try {
            path = Files.createTempDirectory("tarn-");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The error for a scratch file that cannot be written. */
    public static TarnException failure(IOException cause) {
        return new TarnException(
                ErrorCode.STORAGE,
                "Cannot write temporary files in " + System.getProperty("java.io.tmpdir") + ": " + cause.getMessage()
                        + ". Free some space there, or set -Djava.io.tmpdir.",
                cause);
    }

    /** An unused name in the directory. */
    public Path newFile() {
        return path.resolve("scratch-" + files.incrementAndGet());
    }

    @Override
    public void close() {
        new LocalStorage().deleteDirectory(Location.of(path));
    }
}
