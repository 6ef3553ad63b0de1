package io.tarn.internal.format;

import io.tarn.data.BatchReader;
import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;

/** A format of data files. Stateless and thread-safe. */
public interface FileFormat {
    /** Reads the requested columns of the matching rows, in file order. The reader closes the file, also on failure. */
    BatchReader read(InputFile file, ReadRequest request);

    /** Starts a file. The writer closes the output, also on failure. */
    FileWriter write(OutputFile output, WriteRequest request);
}
