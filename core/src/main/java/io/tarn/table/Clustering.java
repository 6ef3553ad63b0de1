package io.tarn.table;

/** How a sorting compaction orders rows by several columns. Nulls come first. */
public enum Clustering {
    /** By the first column, then the second, and so on. Filters on the first skip the most files. */
    ORDER,
    /** Along a Z curve, so that filters on any of the columns skip files. */
    ZORDER,
    /** Along a Hilbert curve, which makes no jumps and so gives tighter files than a Z curve. */
    HILBERT
}
