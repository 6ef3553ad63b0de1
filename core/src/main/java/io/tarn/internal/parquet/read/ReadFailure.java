package io.tarn.internal.parquet.read;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import org.jspecify.annotations.Nullable;

/** A problem found by code that does not know the file's name. Entry points turn it into a {@link TarnException}. */
final class ReadFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String problem;

    ReadFailure(ErrorCode code, String problem, @Nullable Throwable cause) {
        super(problem, cause);
        this.code = code;
        this.problem = problem;
    }

    static ReadFailure corrupt(String problem) {
        return new ReadFailure(ErrorCode.CORRUPT_FILE, problem, null);
    }

    static ReadFailure unsupported(String problemAndRemedy) {
        return new ReadFailure(ErrorCode.UNSUPPORTED, problemAndRemedy, null);
    }

    static ReadFailure invalidData(String problemAndRemedy) {
        return new ReadFailure(ErrorCode.INVALID_DATA, problemAndRemedy, null);
    }

    TarnException in(Location file) {
        return at(file.toString());
    }

    TarnException in(Location file, String column) {
        return at("column " + column.replaceAll("\\p{Cntrl}", "?") + " of " + file);
    }

    private TarnException at(String place) {
        return code == ErrorCode.CORRUPT_FILE
                ? TarnException.corruptFile(place, problem, this)
                : new TarnException(code, "Cannot read " + place + ": " + problem + ".", this);
    }
}
