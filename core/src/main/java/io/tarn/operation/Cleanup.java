package io.tarn.operation;

/** Undoes work after a failure, without hiding that failure. */
final class Cleanup {
    private Cleanup() {}

    static void after(Throwable failure, Runnable undo) {
        try {
            undo.run();
        } catch (RuntimeException second) {
            failure.addSuppressed(second);
        }
    }
}
