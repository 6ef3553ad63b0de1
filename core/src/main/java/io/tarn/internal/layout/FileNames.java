package io.tarn.internal.layout;

import io.tarn.internal.concurrent.Uuids;
import java.util.concurrent.atomic.AtomicLong;

/** Makes file names that no other instance makes, in any process. Thread-safe. */
public final class FileNames {
    private final String uuid = Uuids.next();
    private final AtomicLong count = new AtomicLong();

    public String next(String prefix, String suffix) {
        return prefix + uuid + "-" + count.getAndIncrement() + suffix;
    }
}
