package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.sql.arrow.ScanStream;
import io.tarn.sql.engine.Columns;

/** Receives what statements produce. */
public interface SqlOutput extends ScanStream.Listener {
    void statementStarts();

    /** A result. Its rows are valid during this call. */
    void rows(Columns columns, BatchReader rows);

    /** A result that is in memory. */
    default void rows(Batch rows) {
        rows(Columns.of(rows.type()), BatchReader.of(rows));
    }

    /** A result that is one value of several lines, such as a table's definition. */
    void document(String title, String text);

    /** What a statement without a result did, as a sentence. */
    void message(String message);
}
