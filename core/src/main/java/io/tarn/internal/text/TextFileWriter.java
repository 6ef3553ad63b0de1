package io.tarn.internal.text;

import io.tarn.data.Batch;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.function.Function;

/** Writes a file of text, which keeps no statistics. */
public final class TextFileWriter implements FileWriter {
    private final OutputFile output;
    private final int columnCount;
    private final OutputStream stream;
    private final TextWriter rows;
    private long rowCount;
    private boolean closed;

    public TextFileWriter(
            OutputFile output, StreamCodec codec, RowType columns, Function<OutputStream, TextWriter> encoder) {
        this.output = output;
        this.columnCount = columns.size();
        try {
            this.stream = codec.compress(FileStreams.writing(output));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.rows = encoder.apply(stream);
    }

    @Override
    public void write(Batch batch) {
        rows.write(batch);
        rowCount += batch.rowCount();
    }

    @Override
    public void write(Batch batch, int[] positions, int from, int count) {
        Batch slice = null;
        for (int done = 0; done < count; done += Batch.DEFAULT_ROWS) {
            slice = batch.take(positions, from + done, Math.min(Batch.DEFAULT_ROWS, count - done), slice);
            write(slice);
        }
    }

    @Override
    public long sizeBytes() {
        return output.position();
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes();
    }

    @Override
    public FileSummary finish() {
        try (this) {
            rows.finish();
        }
        return new FileSummary(
                rowCount,
                output.position(),
                Collections.nCopies(columnCount, new FileSummary.Column(Zones.UNKNOWN, null)));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (output) {
                stream.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
