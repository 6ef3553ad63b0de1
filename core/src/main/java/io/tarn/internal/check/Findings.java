package io.tarn.internal.check;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The faults found so far. Thread-safe. */
final class Findings {
    private final Set<String> faults = new java.util.concurrent.ConcurrentSkipListSet<>();

    /** In order of their text, each once. */
    List<String> faults() {
        return List.copyOf(faults);
    }

    /**
     * Runs a check, and records its failure, unless the snapshot that it is about has expired meanwhile.
     *
     * @return whether it passed
     */
    boolean attempt(BooleanSupplier isRetained, Runnable check) {
        try {
            check.run();
            return true;
        } catch (TarnException e) {
            if (e.code() == ErrorCode.UNSUPPORTED || e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            if (isRetained.getAsBoolean()) {
                faults.add(String.valueOf(e.getMessage()));
            }
            return false;
        }
    }

    static void require(boolean holds, Object place, Supplier<String> problem) {
        if (!holds) {
            throw new TarnException(ErrorCode.CORRUPT_FILE, place + ": " + problem.get() + ".");
        }
    }
}
