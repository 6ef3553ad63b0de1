package io.tarn.internal.manifest;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records of recently used files. A name is never given to other content, so nothing here goes stale. Thread-safe.
 */
final class FileCache<T> {
    private final long budgetBytes;
    private final Map<String, Held<T>> files = new LinkedHashMap<>(16, 0.75f, true);
    private long heldBytes;

    private record Held<T>(List<T> records, long bytes) {}

    /** Sizes are those of the encoded records, before compression. */
    FileCache(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    synchronized @Nullable List<T> get(String name) {
        Held<T> held = files.get(name);
        return held == null ? null : held.records();
    }

    /** Keeps an immutable list, unless it would push out most others. */
    synchronized void put(String name, List<T> records, long plainBytes) {
        long bytes = plainBytes + 4L * name.length();
        if (bytes > budgetBytes / 2) {
            return;
        }
        Held<T> replaced = files.put(name, new Held<>(records, bytes));
        heldBytes += bytes - (replaced == null ? 0 : replaced.bytes());
        for (Iterator<Held<T>> oldest = files.values().iterator(); heldBytes > budgetBytes; oldest.remove()) {
            heldBytes -= oldest.next().bytes();
        }
    }
}
