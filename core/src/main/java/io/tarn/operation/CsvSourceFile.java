package io.tarn.operation;

import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.ColumnMatch;
import io.tarn.internal.csv.CsvFile;
import io.tarn.internal.csv.CsvReader;
import io.tarn.internal.csv.EmptyRows;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.LongConsumer;

/** A CSV file, whose cells are parsed as the types of the table's columns. */
record CsvSourceFile(String name, CsvFile file, EmptyRows emptyRows) implements SourceFile {
    @Override
    public RowType columns() {
        return file.columns();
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
        List<DataType> types =
                table.select(ColumnMatch.indexesOf(table, columns().names())).children();
        CsvReader reader = file.read(types, part, part + 1, emptyRows);
        BatchCast cast = BatchCast.byName(reader.type(), table);
        progress.accept(partBytes(part));
        return reader.map(batch -> cast.apply(batch, reader::placeOfRow));
    }
}
