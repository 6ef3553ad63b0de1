package io.tarn.data;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream of batches, for one thread at a time. */
public interface BatchReader extends AutoCloseable {
    /**
     * The next batch, which has at least one row, or null at the end. It is valid until the next call or
     * {@link #close()}, because readers reuse their memory; {@link Batch#copy()} makes one to keep.
     */
    @Nullable
    Batch next();

    @Override
    void close();

    /** Reads the remaining rows as Java objects. For results that fit in memory. */
    default List<List<@Nullable Object>> toRows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Batch batch = next(); batch != null; batch = next()) {
            rows.addAll(batch.rows());
        }
        return rows;
    }

    /** Passes on each remaining batch, and then closes this reader, also after a failure. */
    default void drainTo(Consumer<Batch> sink) {
        try (this) {
            for (Batch batch = next(); batch != null; batch = next()) {
                sink.accept(batch);
            }
        }
    }

    /** Counts the remaining rows, and then closes this reader. */
    default long countRows() {
        LongAdder rows = new LongAdder();
        drainTo(batch -> rows.add(batch.rowCount()));
        return rows.sum();
    }

    /** Reads rows that are already in memory. */
    static BatchReader of(Batch batch) {
        return new BatchReader() {
            private boolean done = batch.rowCount() == 0;

            @Override
            public @Nullable Batch next() {
                Batch next = done ? null : batch;
                done = true;
                return next;
            }

            @Override
            public void close() {}
        };
    }

    /** Reads one source after another, opening each when its turn comes. */
    static <T> BatchReader concat(List<T> sources, Function<T, BatchReader> open) {
        return new ConcatReader<>(sources.iterator(), open);
    }

    /** Passes each batch through {@code change}, and skips results without rows. */
    default BatchReader map(UnaryOperator<Batch> change) {
        BatchReader source = this;
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                for (Batch batch = source.next(); batch != null; batch = source.next()) {
                    Batch changed = change.apply(batch);
                    if (changed.rowCount() > 0) {
                        return changed;
                    }
                }
                return null;
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }
}
