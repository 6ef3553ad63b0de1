package io.tarn.bench.workload;

import org.jspecify.annotations.Nullable;

/** A system gave another answer than the data does, so its time means nothing. */
final class WrongResult extends RuntimeException {
    private static final long serialVersionUID = 1;

    private WrongResult(String message) {
        super(message);
    }

    static void check(String what, Object expected, @Nullable Object actual) {
        if (!expected.equals(actual)) {
            throw new WrongResult(what + " gave " + actual + " instead of " + expected);
        }
    }
}
