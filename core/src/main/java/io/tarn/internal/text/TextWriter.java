package io.tarn.internal.text;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.textform.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Writes batches as text. It neither flushes nor closes its stream, and throws the stream's failures as {@link
 * UncheckedIOException}. Not thread-safe.
 */
public class TextWriter {
    private static final int MIN_ROWS_PER_THREAD = 512;

    /** Spells rows. Thread-safe. */
    public interface Encoder {
        void appendRow(Vector[] columns, int row, TextBuffer text);
    }

    private final OutputStream output;
    private final Encoder encoder;
    private final TextBuffer[] slices = new TextBuffer[Workers.shared().parallelism()];

    public TextWriter(Encoder encoder, OutputStream output) {
        this.output = output;
        this.encoder = encoder;
        Arrays.setAll(slices, i -> new TextBuffer());
    }

    /** Encodes slices of the batch on the cores that are idle. */
    public final void write(Batch batch) {
        Vector[] columns = batch.columns().toArray(new Vector[0]);
        for (int done = 0; done < batch.rowCount(); done += Batch.DEFAULT_ROWS) {
            int first = done;
            int rows = Math.min(Batch.DEFAULT_ROWS, batch.rowCount() - done);
            int count = Math.max(1, Math.min(slices.length, rows / MIN_ROWS_PER_THREAD));
            Workers.shared()
                    .forEach(
                            count,
                            i -> encode(columns, first + rows * i / count, first + rows * (i + 1) / count, slices[i]));
            for (int i = 0; i < count; i++) {
                write(slices[i]);
            }
        }
    }

    /** Writes text as it is. */
    public void write(TextBuffer text) {
        try {
            output.write(text.bytes(), 0, text.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes what follows the last row. */
    public void finish() {}

    final long retainedBytes() {
        return Stream.of(slices).mapToLong(text -> text.bytes().length).sum();
    }

    private void encode(Vector[] columns, int from, int to, TextBuffer text) {
        text.truncate(0);
        for (int row = from; row < to; row++) {
            encoder.appendRow(columns, row, text);
        }
    }
}
