package io.tarn.operation;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;

/** A file that appears under its name only if it is published. */
interface PendingOutput extends AutoCloseable {
    OutputFile output();

    void publish();

    @Override
    void close();

    /** A name under which no reader takes a file for data. */
    static Location hiddenIn(Location folder) {
        return folder.child(".tarn-export-" + Uuids.next() + ".tmp");
    }

    static TarnException noFile(Object target) {
        return TarnException.invalidArgument(
                "Cannot write " + target + ": it is a folder or a device. Choose another name.");
    }

    static TarnException taken(Object target) {
        return new TarnException(
                ErrorCode.ALREADY_EXISTS, target + " exists. Choose another name, or replace it with --overwrite.");
    }
}
