package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.text.TextOptions.CsvMode;
import io.tarn.internal.textform.CellParser;
import io.tarn.internal.textform.TextParser;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads some chunks of a CSV file as typed batches. Text columns stay views of the file's bytes. */
public final class CsvReader implements BatchReader {
    private final CellReader cells;
    private final RowType type;
    private final CsvMode mode;
    private final @Nullable CellParser[] parsers;
    private final BitSet dropped = new BitSet();
    private int[] kept = {};

    /** Text columns are not held to their length, and no column to NOT NULL. */
    CsvReader(CellReader cells, RowType columns, CsvMode mode, IntFunction<TextParser> parserOfColumn) {
        this.cells = cells;
        this.type = columns.withNullableFields();
        this.mode = mode;
        this.parsers = new CellParser[type.size()];
        for (int i = 0; i < parsers.length; i++) {
            TypeKind kind = type.typeAt(i).kind();
            // Programs that quote every field write a missing number as "".
            parsers[i] =
                    kind.isText() ? null : new CellParser(type.typeAt(i), parserOfColumn.apply(i), !kind.isBinary());
        }
    }

    /** The type of the batches. */
    public RowType type() {
        return type;
    }

    @Override
    public @Nullable Batch next() {
        for (Batch text = cells.next(); text != null; text = cells.next()) {
            Batch batch = parse(text);
            if (batch.rowCount() > 0) {
                return batch;
            }
        }
        return null;
    }

    private Batch parse(Batch text) {
        dropped.clear();
        Vector[] columns = new Vector[type.size()];
        for (int i = 0; i < columns.length; i++) {
            String name = type.field(i).name();
            CellParser parser = parsers[i];
            columns[i] = parser == null
                    ? text.column(i)
                    : parser.parse((BytesVector) text.column(i), (row, problem) -> misfit(row, name, problem));
        }
        Batch batch = new Batch(type, text.rowCount(), List.of(columns));
        if (dropped.isEmpty()) {
            return batch;
        }
        kept = IntStream.range(0, text.rowCount())
                .filter(row -> !dropped.get(row))
                .toArray();
        return batch.take(kept, 0, kept.length, null);
    }

    private void misfit(int row, String column, String problem) {
        if (mode == CsvMode.FAILFAST) {
            throw TarnException.invalidData(cells.placeOfRow(row) + ", column " + column + ": " + problem);
        }
        if (mode == CsvMode.DROPMALFORMED) {
            dropped.set(row);
        }
    }

    /** Names the file and line of a row of the latest batch. It is slow, and meant for errors. */
    public String placeOfRow(int row) {
        return cells.placeOfRow(dropped.isEmpty() ? row : kept[row]);
    }

    @Override
    public void close() {
        cells.close();
    }
}
