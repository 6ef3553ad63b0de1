package io.tarn.data;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects a column's values by copying them. Not thread-safe. */
public abstract sealed class VectorBuilder
        permits IntBuilder, LongBuilder, WideBuilder, BytesBuilder, ListBuilder, RowBuilder {
    static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 16;

    int size;
    private int capacity;
    private boolean @Nullable [] nulls;
    private boolean hasNulls;

    public static VectorBuilder of(DataType type) {
        return switch (type.layout()) {
            case INT -> new IntBuilder();
            case LONG -> new LongBuilder();
            case WIDE -> new WideBuilder();
            case BYTES -> new BytesBuilder();
            case LIST -> new ListBuilder(of(type.children().get(0)));
            case ROW ->
                new RowBuilder(type.children().stream().map(VectorBuilder::of).toList());
        };
    }

    public final int size() {
        return size;
    }

    public final void addNull() {
        reserve(1);
        putNull();
        nullFlags()[size++] = true;
    }

    /** Copies {@code count} rows of a vector of the same layout. */
    public final void append(Vector source, int from, int count) {
        reserve(count);
        putRange(source, from, count);
        boolean[] sourceNulls = source.nulls();
        if (sourceNulls != null) {
            System.arraycopy(sourceNulls, from, nullFlags(), size, count);
        }
        size += count;
    }

    /** The values so far. The vector shares this builder's arrays, so it is valid until {@link #clear()}. */
    public final Vector build() {
        return wrap(hasNulls ? nulls : null);
    }

    /** Forgets the values and keeps the memory. */
    public final void clear() {
        if (hasNulls) {
            Arrays.fill(nullFlags(), 0, size, false);
        }
        hasNulls = false;
        size = 0;
        clearValues();
    }

    /** The heap that this builder holds. */
    public final long retainedBytes() {
        return (nulls == null ? 0 : nulls.length) + valueBytes();
    }

    /** Makes room for {@code count} more rows. */
    public final void reserve(int count) {
        if (count > capacity - size) {
            setCapacity(grown(capacity, (long) size + count));
        }
    }

    /** Makes room for this many rows in all, with their bytes and elements if they are like the rows so far. */
    final void growTo(int rows) {
        if (rows > capacity) {
            setCapacity(rows);
        }
        if (size > 0) {
            growContent((double) rows / size);
        }
    }

    private void setCapacity(int rows) {
        Allowance.spend((long) Long.BYTES * (rows - capacity));
        capacity = rows;
        resize(rows);
        if (nulls != null) {
            nulls = Arrays.copyOf(nulls, rows);
        }
    }

    /** An estimate, with a margin so that it is seldom outgrown. */
    static int scaled(int amount, double factor) {
        return (int) Math.min(MAX_ARRAY_LENGTH, amount * factor * 1.03);
    }

    static int grown(int capacity, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "A column of one batch exceeds 2 GB. Use smaller batches or values.");
        }
        return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, 2L * capacity));
    }

    private boolean[] nullFlags() {
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        hasNulls = true;
        return nulls;
    }

    abstract void resize(int capacity);

    /** Makes room for {@code factor} times the bytes or elements held now. */
    void growContent(double factor) {}

    /** Fills the slot at {@code size} for a null row. */
    void putNull() {}

    /** Copies values to the slots from {@code size}. */
    abstract void putRange(Vector source, int from, int count);

    abstract Vector wrap(boolean @Nullable [] nulls);

    void clearValues() {}

    abstract long valueBytes();
}
