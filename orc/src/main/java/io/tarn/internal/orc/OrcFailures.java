package io.tarn.internal.orc;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Names the file in what goes wrong inside ORC's library, which wraps every failure, Tarn's included. */
final class OrcFailures {
    private OrcFailures() {}

    /** A call into the library. */
    interface Call<T> {
        T run() throws IOException;
    }

    /** The library trusts the lengths and the nesting that a file claims, so damage may also surface as an error. */
    static <T> T reading(Location file, Call<T> call) {
        try {
            return call.run();
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw ofReading(file, e);
        }
    }

    static <T> T writing(Location file, Call<T> call) {
        try {
            return call.run();
        } catch (IOException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof TarnException known) {
                    throw known;
                }
            }
            throw new UncheckedIOException("ORC's library failed to write " + file, e);
        }
    }

    private static TarnException ofReading(Location file, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TarnException known) {
                boolean fromStorage = String.valueOf(known.getMessage()).contains(file.toString());
                return fromStorage ? known : known.at("Cannot read " + file);
            }
            if (cause instanceof OutOfMemoryError) {
                return new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Cannot read " + file + ": it asks for more memory than is free. Use a larger heap; if that"
                                + " does not help, the file is damaged.",
                        failure);
            }
        }
        return TarnException.corruptFile(file, "it is damaged, or is not an ORC file", failure);
    }
}
