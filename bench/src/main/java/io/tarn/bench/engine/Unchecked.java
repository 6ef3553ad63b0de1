package io.tarn.bench.engine;

import java.util.concurrent.Callable;

/** Calls code that declares checked exceptions, any of which fails the case that is being measured. */
public final class Unchecked {
    private Unchecked() {}

    /** Work without a result. */
    public interface Action {
        void run() throws Exception;
    }

    public static <T> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public static void run(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }
}
