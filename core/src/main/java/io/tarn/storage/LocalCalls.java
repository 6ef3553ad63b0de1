package io.tarn.storage;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Calls to the local file system, whose failures become errors that name the file. */
final class LocalCalls {
    /** The JDK copies through a native buffer as large as the call, and keeps it; small ones stay in the cache. */
    static final int MAX_TRANSFER_BYTES = 256 * 1024;

    private LocalCalls() {}

    static <T> T attempt(String verb, Location location, Action<T> action) {
        try {
            return action.run();
        } catch (NoSuchFileException e) {
            throw new TarnException(ErrorCode.NOT_FOUND, "Cannot " + verb + " " + location + ": no such file.", e);
        } catch (IOException e) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot " + verb + " " + location + ": " + reasonOf(e) + ".", e);
        }
    }

    private static String reasonOf(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof DirectoryNotEmptyException) {
            return "the directory is not empty";
        }
        if (e instanceof FileAlreadyExistsException || e instanceof NotDirectoryException) {
            return "the file " + e.getMessage() + " is in the way";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return reason != null ? reason : e.toString();
    }

    interface Action<T> {
        T run() throws IOException;
    }

    static void closeChannel(Location location, FileChannel channel) {
        attempt("close", location, () -> {
            channel.close();
            return true;
        });
    }
}
