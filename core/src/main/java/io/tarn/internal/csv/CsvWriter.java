package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.internal.cast.TextBuffer;
import io.tarn.internal.concurrent.Workers;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Writes comma-separated rows that end in a line feed. NULL is an empty field and empty text is {@code ""}. It neither
 * flushes nor closes its stream, and throws the stream's failures as {@link UncheckedIOException}. Not thread-safe.
 */
public final class CsvWriter {
    private static final int MIN_ROWS_PER_THREAD = 512;

    private final OutputStream output;
    private final RowEncoder[] encoders;

    public CsvWriter(RowType type, OutputStream output) {
        this.output = output;
        this.encoders = new RowEncoder[Workers.shared().parallelism()];
        Arrays.setAll(encoders, i -> new RowEncoder(type));
    }

    public void writeHeader() {
        encoders[0].appendHeader();
        drain(encoders[0].text());
    }

    /** Encodes slices of the batch on the cores that are idle. */
    public void write(Batch batch) {
        long rows = batch.rowCount();
        int slices = (int) Math.max(1, Math.min(encoders.length, rows / MIN_ROWS_PER_THREAD));
        Workers.shared()
                .forEach(
                        slices,
                        i -> encoders[i].appendRows(batch, (int) (rows * i / slices), (int) (rows * (i + 1) / slices)));
        for (int i = 0; i < slices; i++) {
            drain(encoders[i].text());
        }
    }

    private void drain(TextBuffer text) {
        try {
            output.write(text.bytes(), 0, text.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        text.truncate(0);
    }
}
