package io.tarn.operation;

import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.ColumnMatch;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.read.ParquetFile;
import io.tarn.storage.InputFile;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;

/** A Parquet file, whose parts are its row groups. */
final class ParquetSourceFile implements SourceFile {
    private final String name;
    private final ParquetFile file;
    private final RowType columns;
    private final long[] firstRows;
    private final double bytesPerRow;

    ParquetSourceFile(String name, InputFile input) {
        this.name = name;
        this.file = ParquetFile.open(input);
        this.columns = file.type();
        this.firstRows = new long[file.rowGroupCount() + 1];
        for (int group = 0; group < file.rowGroupCount(); group++) {
            firstRows[group + 1] = firstRows[group] + file.rowCount(group);
        }
        this.bytesPerRow = (double) input.sizeBytes() / (double) Math.max(1, firstRows[file.rowGroupCount()]);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public RowType columns() {
        return columns;
    }

    @Override
    public int partCount() {
        return file.rowGroupCount();
    }

    @Override
    public long partBytes(int part) {
        return bytesBefore(firstRows[part + 1]) - bytesBefore(firstRows[part]);
    }

    @Override
    public BatchReader read(int part, RowType table, LongConsumer progress) {
        RowType targets = table.select(ColumnMatch.indexesOf(table, columns.names()));
        List<Cast> textChecks = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            textChecks.add(targets.typeAt(i).kind().isBinary() ? Cast.IDENTITY : Cast.checkingText(columns.typeAt(i)));
        }
        BatchCast cast = BatchCast.byName(columns, table);
        AtomicLong nextRow = new AtomicLong(firstRows[part]);
        return file.read(ReadRequest.of(columns), part, part + 1).map(batch -> {
            long first = nextRow.getAndAdd(batch.rowCount());
            IntFunction<String> place = row -> name + ", row " + (first + row + 1);
            for (int i = 0; i < columns.size(); i++) {
                String column = columns.field(i).name();
                textChecks.get(i).apply(batch.column(i), row -> place.apply(row) + ", column " + column);
            }
            progress.accept(bytesBefore(first + batch.rowCount()) - bytesBefore(first));
            return cast.apply(batch, place);
        });
    }

    private long bytesBefore(long row) {
        return (long) ((double) row * bytesPerRow);
    }
}
