package io.tarn.internal.parquet.write;

import io.tarn.data.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Collects the values of one leaf column, without their nulls, and encodes them a page at a time. */
interface ValueEncoder {
    /** The result of {@link #add} when the dictionary is full. */
    int REFUSED = -1;

    /** How a page was written. It has no bounds if it has no value. */
    record Encoded(Encoding encoding, @Nullable Bounds bounds) {}

    /** How many bytes of a page the slots from {@code from} up to {@code to} would fill. */
    long sizeOf(Vector vector, int from, int to);

    /** Returns how many values it added. After {@link #REFUSED} it has added none, and takes them once cleared. */
    int add(Vector vector, int from, int to);

    /**
     * Chooses the encoding of the values so far.
     *
     * @param last whether they are the last of their column chunk
     * @return false to see more values first, in which case the caller holds its pages back
     */
    boolean settle(boolean last);

    /** Writes one page's values, at least one, counted from the last {@link #clear()}. */
    Encoded encode(int from, int to, ByteSink out);

    /** Forgets the values, which have all been encoded. */
    void clear();

    /** Ends a column chunk: writes its dictionary, and returns the number of entries, or 0 if it has none. */
    int finishDictionary(ByteSink out);

    /** The memory that the dictionary needs until the chunk ends. */
    long dictionaryBytes();

    long retainedBytes();
}
