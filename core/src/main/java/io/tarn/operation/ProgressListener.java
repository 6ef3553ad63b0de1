package io.tarn.operation;

/** Follows an operation. An exception from a listener stops the operation as any other failure does. */
public interface ProgressListener {
    /** Ignores all progress. */
    ProgressListener NONE = new ProgressListener() {
        @Override
        public void begin(String stage, long total, Unit unit) {}

        @Override
        public void advance(long amount) {}
    };

    /** What a stage counts. */
    enum Unit {
        ROWS,
        BYTES
    }

    /** A stage starts at zero. Its total may be an estimate, and is negative if it is unknown. */
    void begin(String stage, long total, Unit unit);

    /** More of the stage is done. Called from any thread. */
    void advance(long amount);
}
