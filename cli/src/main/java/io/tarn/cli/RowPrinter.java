package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.internal.csv.CsvWriter;
import io.tarn.sql.engine.Columns;
import java.io.PrintStream;

/** Prints the batches of one result in a format. */
interface RowPrinter {
    void add(Batch batch);

    /** Prints what has been held back. */
    default void printPage() {}

    /** Ends a result that is complete. */
    default void finish() {}

    /** A table is fitted to {@code terminalColumns}, unless that is 0. */
    static RowPrinter open(ResultPrinter.Format format, Columns columns, PrintStream out, int terminalColumns) {
        return switch (format) {
            case TABLE -> new TablePrinter(columns.type(), out, terminalColumns);
            case CSV -> {
                CsvWriter csv = new CsvWriter(columns.type(), out);
                csv.writeHeader();
                yield csv::write;
            }
            case JSONL -> new JsonLinesPrinter(columns, out);
        };
    }
}
