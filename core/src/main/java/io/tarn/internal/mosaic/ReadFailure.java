package io.tarn.internal.mosaic;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;

/** A problem found by code that does not know the file's name. The reader turns it into a {@link TarnException}. */
final class ReadFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    ReadFailure(ErrorCode code, String problem) {
        super(problem);
        this.code = code;
    }

    static ReadFailure corrupt(String problem) {
        return new ReadFailure(ErrorCode.CORRUPT_FILE, problem);
    }

    TarnException in(Location file) {
        String problem = String.valueOf(getMessage()).replaceAll("\\p{Cntrl}", "?");
        return code == ErrorCode.CORRUPT_FILE
                ? TarnException.corruptFile(file, problem, this)
                : new TarnException(code, "Cannot read " + file + ": " + problem + ".", this);
    }
}
