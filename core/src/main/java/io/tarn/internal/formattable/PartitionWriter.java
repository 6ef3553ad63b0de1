package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.storage.Location;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The rows of one partition on their way to files of the target size. */
final class PartitionWriter {
    private final FileMaker maker;
    private final BinaryRow values;
    private final Location directory;
    private @Nullable BatchBuilder held;
    private FileMaker.@Nullable Started file;

    PartitionWriter(FileMaker maker, BinaryRow values, Location directory) {
        this.maker = maker;
        this.values = values;
        this.directory = directory;
    }

    void write(Batch rows) {
        FileMaker.Started open = open();
        open.writer().write(rows);
        if (maker.isFull(open)) {
            endFile();
        }
    }

    /** Keeps rows for later, and returns how much more memory that takes. */
    long hold(Batch rows) {
        long before = heldBytes();
        held = held != null ? held : new BatchBuilder(maker.columns());
        held.append(rows, 0, rows.rowCount());
        return heldBytes() - before;
    }

    long heldBytes() {
        return held == null ? 0 : held.retainedBytes();
    }

    /** Completes the files for all rows so far. */
    void finish() {
        if (held != null) {
            Batch rows = held.build();
            held = null;
            int[] positions = IntStream.range(0, rows.rowCount()).toArray();
            for (int from = 0; from < positions.length; from += Batch.DEFAULT_ROWS) {
                write(rows.take(positions, from, Math.min(Batch.DEFAULT_ROWS, positions.length - from), null));
            }
        }
        endFile();
    }

    private FileMaker.Started open() {
        file = file != null ? file : maker.start(directory);
        return file;
    }

    private void endFile() {
        if (file != null) {
            maker.finish(file, values);
            file = null;
        }
    }

    void abandon() {
        held = null;
        try {
            if (file != null) {
                file.writer().close();
            }
        } catch (TarnException e) {
            LoggerFactory.getLogger(PartitionWriter.class).debug("An abandoned file did not close. {}", e.getMessage());
        }
        file = null;
    }
}
