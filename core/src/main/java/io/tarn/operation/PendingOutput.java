package io.tarn.operation;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.OutputFile;

/** A file that appears under its name only if it is published. */
interface PendingOutput extends AutoCloseable {
    OutputFile output();

    void publish();

    @Override
    void close();

    static TarnException taken(Object target) {
        return new TarnException(
                ErrorCode.ALREADY_EXISTS, target + " exists. Choose another name, or replace it with --overwrite.");
    }
}
