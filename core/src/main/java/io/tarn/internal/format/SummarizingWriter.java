package io.tarn.internal.format;

import io.tarn.data.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A writer for a format that only encodes whole batches. This gathers rows by position, and makes the summary. */
public abstract class SummarizingWriter implements FileWriter {
    private final ColumnSummarizer[] columns;
    private final Map<Integer, Integer> copies;
    private long rowCount;

    protected SummarizingWriter(WriteRequest request) {
        copies = request.copies();
        columns = new ColumnSummarizer[request.columns().size()];
        Arrays.setAll(columns, i -> new ColumnSummarizer(request.columns().typeAt(i)));
    }

    /** Encodes at least one and at most {@link Batch#DEFAULT_ROWS} rows. */
    protected abstract void encode(Batch batch);

    /** Writes the end of the file, and returns its size. */
    protected abstract long complete();

    @Override
    public final void write(Batch batch) {
        if (batch.rowCount() > Batch.DEFAULT_ROWS) {
            write(batch, IntStream.range(0, batch.rowCount()).toArray(), 0, batch.rowCount());
        } else if (batch.rowCount() > 0) {
            for (int i = 0; i < columns.length; i++) {
                if (!copies.containsKey(i)) {
                    columns[i].add(batch.column(i));
                }
            }
            encode(batch);
            rowCount += batch.rowCount();
        }
    }

    @Override
    public final void write(Batch batch, int[] positions, int from, int count) {
        Batch slice = null;
        for (int done = 0; done < count; done += Batch.DEFAULT_ROWS) {
            slice = batch.take(positions, from + done, Math.min(Batch.DEFAULT_ROWS, count - done), slice);
            write(slice);
        }
    }

    @Override
    public final FileSummary finish() {
        try {
            List<FileSummary.Column> summaries = IntStream.range(0, columns.length)
                    .mapToObj(i -> columns[copies.getOrDefault(i, i)].finish())
                    .toList();
            return new FileSummary(rowCount, complete(), summaries);
        } finally {
            close();
        }
    }
}
