package io.tarn.operation;

import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.csv.CsvFile;
import io.tarn.internal.csv.CsvReader;
import io.tarn.internal.csv.EmptyRows;
import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.jsonrows.ValueEvidence;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A CSV file, whose cells are parsed as the types of the table's columns. */
record CsvSourceFile(String name, CsvFile file, EmptyRows emptyRows) implements SourceFile {
    static SourceFile of(String name, CsvFile file, EmptyRows emptyRows, Consumer<String> notes) {
        if (file.titleRows() > 0) {
            notes.accept(name + ": skipped " + file.titleRows() + (file.titleRows() == 1 ? " row" : " rows")
                    + " above the header. To choose, use --skip-rows.");
        }
        return new CsvSourceFile(name, file, emptyRows);
    }

    @Override
    public RowType columns() {
        return file.columns();
    }

    @Override
    public Map<String, ValueEvidence> examine(LongConsumer progress, Consumer<String> notes) {
        Map<String, ValueEvidence> found = new HashMap<>();
        for (ColumnEvidence column : file.examine(progress, notes)) {
            found.put(columns().field(found.size()).name(), new ValueEvidence(column));
        }
        return found;
    }

    @Override
    public int partCount() {
        return file.chunkCount();
    }

    @Override
    public long partBytes(int part) {
        return file.chunkBytes(part);
    }

    @Override
    public BatchReader read(int part, RowType table, LongConsumer progress) {
        CsvReader reader = file.read(targetsIn(table).children(), part, part + 1, emptyRows);
        BatchCast cast = BatchCast.byName(reader.type(), table);
        progress.accept(partBytes(part));
        return reader.map(batch -> cast.apply(batch, reader::placeOfRow));
    }
}
