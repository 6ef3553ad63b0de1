package io.tarn.operation;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.jsonrows.ValueEvidence;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.RowType;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** A file to load, in parts that can be read on any thread. */
interface SourceFile {
    /** The path as the user gave it. */
    String name();

    /** The columns, with the types that the file itself states, or else as text. */
    RowType columns();

    default boolean statesTypeOf(String column) {
        return false;
    }

    /** What the values say about each column whose type the file does not state. */
    Map<String, ValueEvidence> examine(LongConsumer progress, Consumer<String> notes);

    /** The table's column for each of the file's. */
    default RowType targetsIn(RowType table) {
        return table.select(ColumnMatch.indexesOf(table, columns().names()));
    }

    int partCount();

    /** About how much of the file a part takes up. */
    long partBytes(int part);

    default long sizeBytes() {
        return IntStream.range(0, partCount()).mapToLong(this::partBytes).sum();
    }

    /**
     * Reads a part as rows of a table.
     *
     * @param progress told each further number of bytes that were read
     */
    BatchReader read(int part, RowType table, LongConsumer progress);

    /** Refuses a table that the file's columns do not fit, before any row is read. */
    default void checkFits(RowType table) {
        try {
            BatchCast.byName(columns(), table);
        } catch (TarnException e) {
            throw e.at(name() + " does not match the table");
        }
    }
}
