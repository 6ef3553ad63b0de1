package io.tarn.sql.arrow;

import io.tarn.internal.concurrent.Daemons;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.types.pojo.Schema;

/** Arrow's first schema sets up a JSON mapper, which takes about as long as loading DuckDB. The two can overlap. */
public final class ArrowStart {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private ArrowStart() {}

    public static void inBackground() {
        if (!STARTED.getAndSet(true)) {
            new Daemons("tarn-arrow-start")
                    .newThread(() -> new Schema(List.of()))
                    .start();
        }
    }
}
