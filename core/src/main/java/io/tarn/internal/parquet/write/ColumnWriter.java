package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.FileSummary;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one top-level column, on one thread at a time. */
final class ColumnWriter {
    private static final int GATHER_ROWS = 2048;
    private static final int SAMPLES = 32;

    private final int index;
    private final DataType type;
    private final List<LeafWriter> leaves = new ArrayList<>(1);
    private List<Chunk> chunks = List.of();
    private @Nullable Bounds bounds;
    private long nulls;
    private long rowBytes;

    ColumnWriter(int index, DataType type, List<Leaf> leaves, Settings settings) {
        this.index = index;
        this.type = type;
        for (Leaf leaf : leaves) {
            this.leaves.add(new LeafWriter(leaf, settings));
        }
    }

    /** Estimates from a sample how much a row of the given ones takes before it is encoded. */
    long measure(Batch batch, int @Nullable [] positions, int from, int count) {
        Vector column = batch.column(index);
        int samples = type.layout() == Layout.BYTES || !type.children().isEmpty() ? Math.min(SAMPLES, count) : 1;
        long total = 0;
        for (int i = 0; i < samples; i++) {
            int at = from + (int) ((long) i * count / samples);
            int row = positions == null ? at : positions[at];
            total += sizeOf(column, row, row + 1);
        }
        rowBytes = total / samples;
        return rowBytes;
    }

    /** The last result of {@link #measure}. */
    long rowBytes() {
        return rowBytes;
    }

    private static long sizeOf(Vector vector, int from, int to) {
        long size = (long) Long.BYTES * (to - from);
        if (vector instanceof ListVector lists) {
            size += sizeOf(lists.elements(), lists.offsets()[from], lists.offsets()[to]);
        } else if (vector instanceof RowVector rows) {
            for (Vector field : rows.fields()) {
                size += sizeOf(field, from, to);
            }
        } else if (vector instanceof BytesVector strings) {
            for (int i = from; i < to; i++) {
                size += BytesVector.lengthOf(strings.spanAt(i));
            }
        }
        return vector instanceof WideVector ? 2 * size : size;
    }

    void write(Batch batch, int @Nullable [] positions, int from, int count) {
        Vector column = batch.column(index);
        if (positions == null) {
            write(column, from, from + count);
            return;
        }
        Vector piece = null;
        for (int done = 0; done < count; done += GATHER_ROWS) {
            piece = column.take(positions, from + done, Math.min(GATHER_ROWS, count - done), piece);
            write(piece, 0, piece.size());
        }
    }

    private void write(Vector column, int from, int to) {
        for (LeafWriter leaf : leaves) {
            leaf.write(column, from, to);
        }
    }

    /** Ends the row group, whose chunks are then in {@link #chunks()}. */
    void finishChunks() {
        chunks = new ArrayList<>(leaves.size());
        for (LeafWriter leaf : leaves) {
            chunks.add(leaf.finishChunk());
        }
        if (type instanceof ScalarType) {
            nulls += chunks.get(0).nulls();
            bounds = Bounds.union(bounds, chunks.get(0).bounds());
        }
    }

    List<Chunk> chunks() {
        return chunks;
    }

    List<LeafWriter> leaves() {
        return leaves;
    }

    FileSummary.Column summary() {
        if (!(type instanceof ScalarType)) {
            return new FileSummary.Column(Zones.UNKNOWN, null);
        }
        return new FileSummary.Column(nulls, bounds == null || bounds.hasNaN() ? null : bounds.values());
    }
}
