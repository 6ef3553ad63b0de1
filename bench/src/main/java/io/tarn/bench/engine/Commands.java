package io.tarn.bench.engine;

import io.tarn.bench.data.Shape;
import java.nio.file.Path;
import java.util.List;

/** The command lines that do one job each in a process of their own. */
public interface Commands {
    /** Builds what the processes need, such as a class-data archive, by trying them on a small Parquet file. */
    void prepare(Path scratch, Path file, Shape shape);

    /** Upserts a Parquet file into a table with a bucket for each core, which is created if it is missing. */
    List<String> load(Path warehouse, Path file, Shape shape);

    /** Writes a table as Parquet into an empty directory. */
    List<String> export(Path warehouse, Path directory);

    List<String> compact(Path warehouse);

    /** Prints the first value of the table's first row, through the Java API. */
    List<String> firstRow(Path warehouse);
}
