package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file. It holds one row group in memory, as compressed pages. */
public final class ParquetWriter implements FileWriter {
    /** Less work than this is done sooner than another thread wakes up. */
    private static final long MIN_PARALLEL_BYTES = 256 * 1024;

    private static final int WRITE_BYTES = 256 * 1024;
    /** The assumed shrinkage of values that are not yet encoded. */
    private static final int PENDING_RATIO = 4;

    private final OutputFile output;
    private final Workers workers;
    private final Settings settings;
    private final Footer footer;
    /** By column. A copy shares the writer of its original. */
    private final List<ColumnWriter> columns = new ArrayList<>();
    /** Each writer once. */
    private final List<ColumnWriter> writers = new ArrayList<>();

    private int groupRows;
    private boolean closed;

    public ParquetWriter(OutputFile output, WriteRequest request) {
        this.output = output;
        this.workers = request.workers();
        try {
            FileSchema schema = new FileSchema(request.columns());
            this.settings = Settings.of(
                    request.options(), request.memoryBytes(), schema.leaves().size());
            this.footer = new Footer(schema, settings);
            addColumns(request, schema, settings);
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }

    private void addColumns(WriteRequest request, FileSchema schema, Settings settings) {
        RowType type = request.columns();
        ColumnWriter[] byOriginal = new ColumnWriter[type.size()];
        for (int i = 0; i < type.size(); i++) {
            int original = request.copies().getOrDefault(i, i);
            // A copy that differs in nullability has other levels.
            if (original != i && !type.typeAt(original).equals(type.typeAt(i))) {
                original = i;
            }
            if (byOriginal[original] == null) {
                byOriginal[original] = new ColumnWriter(original, type.typeAt(i), schema.leavesOf(original), settings);
                writers.add(byOriginal[original]);
            }
            columns.add(byOriginal[original]);
        }
    }

    @Override
    public void write(Batch batch) {
        writeRows(batch, null, 0, batch.rowCount());
    }

    @Override
    public void write(Batch batch, int[] positions, int from, int count) {
        writeRows(batch, positions, from, count);
    }

    /** Takes the rows in slices that would fit the row group even if they did not compress. */
    private void writeRows(Batch batch, int @Nullable [] positions, int from, int count) {
        requireOpen();
        for (int done = 0; done < count; ) {
            int start = from + done;
            int candidates = Math.min(count - done, Settings.ROW_GROUP_ROWS - groupRows);
            long rowBytes = 0;
            for (ColumnWriter writer : writers) {
                rowBytes += writer.measure(batch, positions, start, candidates);
            }
            long room = settings.rowGroupBytes() - bufferedBytes(1);
            int rows = (int) Math.max(1, Math.min(candidates, room / rowBytes));
            if (rows * rowBytes < MIN_PARALLEL_BYTES) {
                for (ColumnWriter writer : writers) {
                    writer.write(batch, positions, start, rows);
                }
            } else {
                inParallel(writer -> writer.write(batch, positions, start, rows, workers));
            }
            done += rows;
            groupRows += rows;
            if (groupRows == Settings.ROW_GROUP_ROWS || bufferedBytes(1) > settings.rowGroupBytes() / 8 * 7) {
                flush(writeRowGroup());
            }
        }
    }

    /** The widest columns go first, so that the threads finish together. */
    private void inParallel(Consumer<ColumnWriter> task) {
        writers.sort((a, b) -> Long.compare(b.rowBytes(), a.rowBytes()));
        workers.forEach(writers.size(), i -> task.accept(writers.get(i)));
    }

    /** The size of the open row group, with what is not yet in a page divided by {@code pendingRatio}. */
    private long bufferedBytes(int pendingRatio) {
        long compressed = 0;
        long pending = 0;
        for (ColumnWriter column : columns) {
            for (LeafWriter leaf : column.leaves()) {
                compressed += leaf.compressedBytes();
                pending += leaf.pendingBytes();
            }
        }
        return compressed + pending / pendingRatio;
    }

    /** Returns the last bytes, unwritten, so that a small file takes one write. */
    private ByteSink writeRowGroup() {
        if (bufferedBytes(1) < MIN_PARALLEL_BYTES) {
            for (ColumnWriter writer : writers) {
                writer.finishChunks();
            }
        } else {
            inParallel(ColumnWriter::finishChunks);
        }
        List<Chunk> chunks = new ArrayList<>();
        for (ColumnWriter column : columns) {
            chunks.addAll(column.chunks());
        }
        ByteSink out = startOutput();
        footer.addRowGroup(output.position() + out.size(), groupRows, chunks);
        groupRows = 0;
        for (Chunk chunk : chunks) {
            for (byte[] page : chunk.content()) {
                out.put(page);
                if (out.size() >= WRITE_BYTES) {
                    flush(out);
                }
            }
        }
        for (Chunk chunk : chunks) {
            chunk.dropContent();
        }
        return out;
    }

    private ByteSink startOutput() {
        ByteSink out = Scratch.get().plain();
        if (output.position() == 0) {
            out.put(Footer.MAGIC);
        }
        return out;
    }

    private void flush(ByteSink out) {
        output.write(out.data(), 0, out.size());
        out.resize(0);
    }

    @Override
    public long sizeBytes() {
        return output.position() + bufferedBytes(PENDING_RATIO) + (closed ? 0 : footer.sizeBytes());
    }

    @Override
    public long retainedBytes() {
        long total = footer.retainedBytes();
        for (ColumnWriter writer : writers) {
            for (LeafWriter leaf : writer.leaves()) {
                total += leaf.retainedBytes();
            }
        }
        return total;
    }

    @Override
    public FileSummary finish() {
        requireOpen();
        try {
            ByteSink out = groupRows > 0 ? writeRowGroup() : startOutput();
            footer.write(output.position(), out);
            flush(out);
            List<FileSummary.Column> summaries = new ArrayList<>(columns.size());
            for (ColumnWriter column : columns) {
                summaries.add(column.summary());
            }
            return new FileSummary(footer.rowCount(), output.position(), summaries);
        } finally {
            close();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The writer of " + output.location() + " is closed");
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            output.close();
        }
    }
}
