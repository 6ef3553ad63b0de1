package io.tarn.bench.data;

/** How many rows a shape gets. */
public enum Size {
    /** For checking results, not for timing. */
    TINY(1000),
    SMALL(10),
    LARGE(1);

    private final int divisor;

    Size(int divisor) {
        this.divisor = divisor;
    }

    /** The share of a large amount that belongs to this size. */
    public int scale(int largeCount) {
        return largeCount / divisor;
    }
}
