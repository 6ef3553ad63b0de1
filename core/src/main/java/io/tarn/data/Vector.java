package io.tarn.data;

import io.tarn.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows.
 *
 * <p>A vector wraps arrays without copying them. They may be longer than {@link #size()}, and belong to whoever made
 * the vector: read them, never write them. The number held at a null row means nothing.
 */
public abstract sealed class Vector permits IntVector, LongVector, WideVector, BytesVector, ListVector, RowVector {
    private final int size;
    private final boolean @Nullable [] nulls;

    Vector(int size, boolean @Nullable [] nulls) {
        this.size = size;
        this.nulls = nulls;
    }

    /** A vector of {@code size} nulls. */
    public static Vector ofNulls(DataType type, int size) {
        VectorBuilder builder = VectorBuilder.of(type);
        builder.addNull();
        return builder.build().take(new int[size], 0, size, null);
    }

    public final int size() {
        return size;
    }

    /** True at each null row. Absent when no row is null; present does not promise that one is. */
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /**
     * The rows at {@code positions[from]} to {@code positions[from + count - 1]}. Text and binary stay views of this
     * vector's bytes.
     *
     * @param reuse an earlier result for the same column, whose arrays may be overwritten
     */
    public abstract Vector take(int[] positions, int from, int count, @Nullable Vector reuse);

    final boolean @Nullable [] takeNulls(int[] positions, int from, int count, @Nullable Vector reuse) {
        if (nulls == null) {
            return null;
        }
        boolean[] spare = reuse == null ? null : reuse.nulls;
        boolean[] taken = spare != null && spare.length >= count ? spare : new boolean[count];
        for (int i = 0; i < count; i++) {
            taken[i] = nulls[positions[from + i]];
        }
        return taken;
    }

    static int[] takeInts(int[] values, int[] positions, int from, int count, int @Nullable [] spare) {
        int[] taken = spare != null && spare.length >= count ? spare : new int[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[positions[from + i]];
        }
        return taken;
    }

    static long[] takeLongs(long[] values, int[] positions, int from, int count, long @Nullable [] spare) {
        long[] taken = spare != null && spare.length >= count ? spare : new long[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[positions[from + i]];
        }
        return taken;
    }
}
