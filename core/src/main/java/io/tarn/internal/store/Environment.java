package io.tarn.internal.store;

import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Storage;
import java.time.Clock;

/** What a catalog lends to its tables. */
public record Environment(Storage storage, Workers workers, MemoryBudget memory, Clock clock) {
    /** The local disk, all cores, and shares of this JVM's heap. */
    public static Environment local() {
        return new Environment(
                new LocalStorage(),
                Workers.shared(),
                new MemoryBudget(
                        Runtime.getRuntime().maxMemory(), Runtime.getRuntime().availableProcessors()),
                Clock.systemUTC());
    }
}
