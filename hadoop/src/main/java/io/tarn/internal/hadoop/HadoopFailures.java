package io.tarn.internal.hadoop;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;

/** Turns Hadoop's exceptions, whose messages may hold a server's whole stack, into errors of one line. */
final class HadoopFailures {
    interface Call<T> {
        T run() throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    private HadoopFailures() {}

    static void run(String verb, Location location, Step step) {
        attempt(verb, location, () -> {
            step.run();
            return true;
        });
    }

    static <T> T attempt(String verb, Location location, Call<T> call) {
        try {
            return call.run();
        } catch (TarnException e) {
            throw e;
        } catch (FileNotFoundException e) {
            throw new TarnException(ErrorCode.NOT_FOUND, "Cannot " + verb + " " + location + ": no such file.", e);
        } catch (IOException | RuntimeException e) {
            // Hadoop reports an unknown host, a bad name and a missing class as unchecked exceptions.
            if (e instanceof UnsupportedFileSystemException || e.getCause() instanceof ClassNotFoundException) {
                String jar = location.scheme().startsWith("s3") ? "tarn-s3.jar" : "the jar of its Hadoop file system";
                throw new TarnException(
                        ErrorCode.UNSUPPORTED,
                        "Cannot reach " + location + ": nothing here serves " + location.scheme() + "://. Add " + jar
                                + " to the class path.",
                        e);
            }
            String detail = Objects.toString(e.getMessage(), e.toString())
                    .lines()
                    .findFirst()
                    .orElse("");
            String reason = e instanceof AccessControlException ? "access was denied (" + detail + ")" : detail;
            throw new TarnException(ErrorCode.STORAGE, "Cannot " + verb + " " + location + ": " + reason + ".", e);
        }
    }
}
