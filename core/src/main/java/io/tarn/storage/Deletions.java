package io.tarn.storage;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** How a storage works through {@link Storage#deleteAll}: one file that cannot go does not keep the others. */
public final class Deletions {
    /** Below this, deleting takes less time than waking a thread. */
    private static final int MIN_PARALLEL_FILES = 64;

    private Deletions() {}

    static void oneByOne(Storage storage, List<Location> files) {
        Workers workers = files.size() < MIN_PARALLEL_FILES ? new Workers(1) : Workers.shared();
        attemptAll(workers, files.size(), i -> storage.delete(files.get(i)));
    }

    /** Runs every step from 0 up to {@code count}, and then reports the first that failed. */
    public static void attemptAll(Workers workers, int count, IntConsumer step) {
        AtomicReference<@Nullable TarnException> failure = new AtomicReference<>();
        workers.forEach(count, i -> {
            try {
                step.accept(i);
            } catch (TarnException e) {
                failure.compareAndSet(null, e);
            }
        });
        TarnException first = failure.get();
        if (first != null) {
            throw first;
        }
    }
}
