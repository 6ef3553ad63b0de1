package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.csv.CsvWriter;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.jsonrows.JsonWriters;
import io.tarn.internal.text.TextFileWriter;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes rows to a file in the format and the compression that its suffix names.
 *
 * <pre>{@code
 * Export.to(Path.of("orders.parquet")).run(table.newScan().select("id", "total"));
 * }</pre>
 *
 * <p>The file appears in one step, when it is complete. After a failure an earlier file is untouched, and nothing else
 * is left.
 *
 * @param file a path or a URI
 * @param forSpreadsheet whether CSV starts with a byte-order mark, and keeps text from being taken for a formula
 * @param storageOptions a catalog's options, for a file that is not local
 * @param overwrite whether an existing file is replaced; otherwise it is an {@code ALREADY_EXISTS} error
 */
public record Export(String file, boolean overwrite, boolean forSpreadsheet, Map<String, String> storageOptions) {
    /** Any tool may read the file. Not all know Parquet's delta encodings, or zstd in Avro. */
    private static final Map<String, String> PORTABLE =
            Map.of("tarn.parquet.encoding", "plain", "avro.codec", "deflate", "orc.timestamp-ltz.legacy.type", "false");

    /** What an export wrote. */
    public record Result(long rowCount, long sizeBytes) {}

    public static Export to(Path file) {
        return new Export(file.toString(), false, false, Map.of());
    }

    public Export overwriting() {
        return new Export(file, true, forSpreadsheet, storageOptions);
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
        Location target = FoundFile.locationOf(file);
        StreamCodec codec = StreamCodec.ofFile(file);
        FileKind kind = FileKind.ofName(file)
                .filter(named -> named.isText() || codec == StreamCodec.NONE)
                .orElseThrow(
                        () -> TarnException.unsupported(
                                "Cannot tell what to write to " + this
                                        + ". End its name in .parquet, .orc, .avro, .csv, .tsv, .json or .jsonl; the last four may add .gz or .zst."));
        if (forSpreadsheet && kind != FileKind.CSV && kind != FileKind.TSV) {
            throw TarnException.invalidArgument(
                    "Only CSV and TSV are written for spreadsheets. End the name in .csv, or leave out --for-spreadsheet.");
        }
        if (Set.copyOf(columns.names()).size() < columns.size() || columns.size() == 0) {
            throw TarnException.invalidArgument(
                    "Cannot export the columns " + columns.names() + ". Name each column once.");
        }
        try (PendingOutput pending = target.isLocal()
                ? new PendingFile(file.contains(":/") ? LocalStorage.pathOf(target) : Path.of(file), overwrite)
                : new PendingUpload(target, overwrite, storageOptions)) {
            try (FileWriter writer = newWriter(kind, codec, PortableTypes.withoutIds(columns), pending.output())) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    writer.write(batch);
                }
                writer.finish();
            }
            pending.publish();
            return pending.output().position();
        }
    }

    private FileWriter newWriter(FileKind kind, StreamCodec codec, RowType columns, OutputFile output) {
        return switch (kind) {
            case PARQUET, ORC -> kind.format().write(output, WriteRequest.of(columns, PORTABLE));
            case AVRO -> kind.format().write(output, WriteRequest.of(PortableTypes.forAvro(columns), PORTABLE));
            case CSV, TSV ->
                new TextFileWriter(
                        output,
                        codec,
                        columns,
                        stream -> CsvWriter.start(columns, kind == FileKind.CSV ? "," : "\t", forSpreadsheet, stream));
            case JSON -> new TextFileWriter(output, codec, columns, stream -> JsonWriters.array(columns, stream));
            case JSONL -> new TextFileWriter(output, codec, columns, stream -> JsonWriters.lines(columns, stream));
        };
    }

    /** The file's name. The options may hold secrets. */
    @Override
    public String toString() {
        return new Location(file).toString();
    }
}
