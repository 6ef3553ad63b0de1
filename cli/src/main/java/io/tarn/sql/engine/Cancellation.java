package io.tarn.sql.engine;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.List;

/** Lets any thread stop a statement. */
public final class Cancellation {
    private final List<Runnable> actions = new ArrayList<>();
    private volatile boolean requested;

    public synchronized void request() {
        requested = true;
        actions.forEach(Runnable::run);
    }

    /** Fails if the statement is to stop. */
    public void check() {
        if (requested) {
            throw new TarnException(ErrorCode.CANCELLED, "The statement was cancelled, and changed nothing.");
        }
    }

    synchronized void onRequest(Runnable action) {
        actions.add(action);
    }

    /** Once this returns, the action is not running and will not run. */
    synchronized void forget(Runnable action) {
        actions.remove(action);
    }
}
