package io.tarn.operation;

import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.jsonrows.ValueEvidence;
import io.tarn.internal.parquet.read.ParquetFile;
import io.tarn.storage.InputFile;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** A file that states its types. The parts of a Parquet file are its row groups; any other is one part. */
final class TypedSourceFile implements SourceFile {
    private final String name;
    private final RowType columns;
    private final long sizeBytes;
    private final IntFunction<BatchReader> parts;

    /** The first row of each part and then the count of all, which is 1 where it is unknown. */
    private final long[] firstRows;

    private TypedSourceFile(
            String name, RowType columns, long sizeBytes, long[] firstRows, IntFunction<BatchReader> parts) {
        this.name = name;
        this.columns = columns;
        this.sizeBytes = sizeBytes;
        this.firstRows = firstRows;
        this.parts = parts;
    }

    static SourceFile ofParquet(String name, InputFile input) {
        ParquetFile file = ParquetFile.open(input);
        long[] firstRows = new long[file.rowGroupCount() + 1];
        for (int group = 0; group < file.rowGroupCount(); group++) {
            firstRows[group + 1] = firstRows[group] + file.rowCount(group);
        }
        RowType columns = file.type();
        return new TypedSourceFile(
                name,
                columns,
                input.sizeBytes(),
                firstRows,
                part -> file.read(ReadRequest.of(columns), part, part + 1));
    }

    static SourceFile of(String name, FileFormat format, Supplier<InputFile> open) {
        InputFile input = open.get();
        long sizeBytes = input.sizeBytes();
        RowType columns = format.columnsOf(input);
        return new TypedSourceFile(
                name, columns, sizeBytes, new long[] {0, 1}, part -> format.read(open.get(), ReadRequest.of(columns)));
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
    public boolean statesTypeOf(String column) {
        return true;
    }

    @Override
    public Map<String, ValueEvidence> examine(LongConsumer progress, Consumer<String> notes) {
        return Map.of();
    }

    @Override
    public int partCount() {
        return firstRows.length - 1;
    }

    @Override
    public long partBytes(int part) {
        return bytesBefore(firstRows[part + 1]) - bytesBefore(firstRows[part]);
    }

    @Override
    public BatchReader read(int part, RowType table, LongConsumer progress) {
        RowType targets = targetsIn(table);
        List<Cast> textChecks = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            textChecks.add(targets.typeAt(i).kind().isBinary() ? Cast.IDENTITY : Cast.checkingText(columns.typeAt(i)));
        }
        BatchCast cast = BatchCast.byName(columns, table);
        AtomicLong nextRow = new AtomicLong(firstRows[part]);
        return parts.apply(part).map(batch -> {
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
        return (long) (Math.min(1, (double) row / (double) Math.max(1, firstRows[partCount()])) * (double) sizeBytes);
    }
}
