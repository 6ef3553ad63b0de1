package io.tarn.data;

import io.tarn.internal.concurrent.Allowance;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads sources in turn, with one open at a time. */
final class ConcatReader<T> implements BatchReader {
    private final Iterator<T> sources;
    private final Function<T, BatchReader> open;
    private final Allowance memory = Allowance.part();
    private @Nullable BatchReader current;

    ConcatReader(Iterator<T> sources, Function<T, BatchReader> open) {
        this.sources = sources;
        this.open = open;
    }

    @Override
    public @Nullable Batch next() {
        return memory.<@Nullable Batch>run(this::read);
    }

    private @Nullable Batch read() {
        while (current != null || sources.hasNext()) {
            if (current == null) {
                current = open.apply(sources.next());
            }
            Batch batch = current.next();
            if (batch != null) {
                return batch;
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        BatchReader finished = current;
        current = null;
        if (finished != null) {
            finished.close();
        }
        memory.release();
    }
}
