package io.tarn.bench.engine;

import io.tarn.bench.data.Checksum;
import io.tarn.data.Batch;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A system's readers and writers for the CSV and JSON files of format tables. */
public interface TextFiles {
    /** Converts rows to the form that this system takes fastest. The result writes them to a new file. */
    Consumer<Path> writer(String format, RowType type, List<Batch> rows);

    Checksum read(String format, RowType type, Path file);
}
