package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.ReadAhead;
import io.tarn.internal.csv.CsvWriter;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.storage.OutputFile;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes rows to a Parquet or CSV file, as its suffix says.
 *
 * <pre>{@code
 * Export.to(Path.of("orders.parquet")).run(table.newScan().select("id", "total"));
 * }</pre>
 *
 * <p>The file appears in one step, when it is complete. After a failure an earlier file is untouched, and nothing else
 * is left.
 *
 * @param overwrite whether an existing file is replaced; otherwise it is an {@code ALREADY_EXISTS} error
 */
public record Export(Path file, boolean overwrite) {
    /** Any tool may read the file, and not all know the delta encodings. */
    private static final Map<String, String> PARQUET_OPTIONS = Map.of("tarn.parquet.encoding", "plain");

    /** What an export wrote. */
    public record Result(long rowCount, long sizeBytes) {}

    public static Export to(Path file) {
        return new Export(file, false);
    }

    public Export overwriting() {
        return new Export(file, true);
    }

    public Result run(Scan scan) {
        return run(scan, ProgressListener.NONE);
    }

    /** Writes the rows of a scan, in the order of its splits, decoding them on all cores. */
    public Result run(Scan scan, ProgressListener progress) {
        List<Split> splits = scan.plan();
        long rowCount = Split.totalRows(splits);
        return run(scan.outputType(), new ReadAhead<>(splits, scan::read), rowCount, progress);
    }

    /** Writes the rows of a reader, and closes it. */
    public Result run(RowType columns, BatchReader rows, ProgressListener progress) {
        return run(columns, rows, -1, progress);
    }

    private Result run(RowType columns, BatchReader source, long expectedRows, ProgressListener progress) {
        AtomicLong rowCount = new AtomicLong();
        try (BatchReader rows = source.map(batch -> {
            rowCount.addAndGet(batch.rowCount());
            progress.advance(batch.rowCount());
            return batch;
        })) {
            progress.begin("Exporting", expectedRows, ProgressListener.Unit.ROWS);
            long sizeBytes = write(columns, rows);
            return new Result(rowCount.get(), sizeBytes);
        }
    }

    private long write(RowType columns, BatchReader rows) {
        FileKind kind = FileKind.ofOutput(file);
        if (Set.copyOf(columns.names()).size() < columns.size() || columns.size() == 0) {
            throw TarnException.invalidArgument(
                    "Cannot export the columns " + columns.names() + ". Name each column once.");
        }
        try (PendingFile pending = new PendingFile(file, overwrite)) {
            switch (kind) {
                case PARQUET -> writeParquet(columns, rows, pending.output());
                case CSV -> writeCsv(columns, rows, pending.output());
            }
            pending.publish();
            return pending.output().position();
        }
    }

    private static void writeParquet(RowType columns, BatchReader rows, OutputFile output) {
        WriteRequest request = WriteRequest.of((RowType) withoutIds(columns), PARQUET_OPTIONS);
        try (FileWriter writer = ParquetFormat.INSTANCE.write(output, request)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                writer.write(batch);
            }
            writer.finish();
        }
    }

    private static void writeCsv(RowType columns, BatchReader rows, OutputFile output) {
        CsvWriter writer = new CsvWriter(columns, new OutputStream() {
            @Override
            public void write(int value) {
                output.write(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                output.write(bytes, offset, length);
            }
        });
        writer.writeHeader();
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            writer.write(batch);
        }
    }

    /** A field's id means something only within its table. */
    private static DataType withoutIds(DataType type) {
        if (type instanceof RowType row) {
            return new RowType(
                    row.fields().stream()
                            .map(field -> Field.of(field.name(), withoutIds(field.type())))
                            .toList(),
                    row.nullable());
        }
        if (type instanceof ArrayType array) {
            return new ArrayType(withoutIds(array.element()), array.nullable());
        }
        if (type instanceof MapType map) {
            return new MapType(withoutIds(map.key()), withoutIds(map.value()), map.nullable());
        }
        return type instanceof MultisetType set ? new MultisetType(withoutIds(set.element()), set.nullable()) : type;
    }
}
