package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.FileSummary;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one top-level column, on one thread at a time. */
final class ColumnWriter {
    private static final int GATHER_ROWS = 2048;
    private static final int SAMPLES = 32;
    private static final long PART_BYTES = 1 << 20;

    private final int index;
    private final DataType type;
    private final int bandRows;
    private final List<LeafWriter> leaves = new ArrayList<>(1);
    private List<Chunk> chunks = List.of();
    private @Nullable Bounds bounds;
    private long nulls;
    private long rowBytes;

    ColumnWriter(int index, DataType type, List<Leaf> leaves, Settings settings) {
        this.index = index;
        this.type = type;
        this.bandRows = settings.bandRows();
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

    /** Text without a dictionary is cut into parts for idle cores, since one such column is often most of a file. */
    void write(Batch batch, int @Nullable [] positions, int from, int count, Workers workers) {
        int row = from;
        int end = from + count;
        LeafWriter leaf = leaves.get(0);
        int partRows = bandRows * (int) (1 + PART_BYTES / (rowBytes * bandRows));
        while (type.layout() == Layout.BYTES && end - row >= 2L * partRows) {
            if (leaf.readyForParts()) {
                List<Integer> starts = IntStream.iterate(
                                row, start -> start <= end - partRows, start -> start + partRows)
                        .boxed()
                        .toList();
                workers.map(starts, start -> {
                            LeafWriter part = leaf.newPart();
                            write(batch.column(index), positions, start, partRows, List.of(part));
                            return part.finishChunk();
                        })
                        .forEach(leaf::addPart);
                row += starts.size() * partRows;
            } else {
                int rows = leaf.rowsToBandEnd();
                write(batch, positions, row, rows);
                row += rows;
            }
        }
        write(batch, positions, row, end - row);
    }

    void write(Batch batch, int @Nullable [] positions, int from, int count) {
        write(batch.column(index), positions, from, count, leaves);
    }

    private static void write(Vector column, int @Nullable [] positions, int from, int count, List<LeafWriter> leaves) {
        if (positions == null) {
            write(column, from, from + count, leaves);
            return;
        }
        Vector piece = null;
        for (int done = 0; done < count; done += GATHER_ROWS) {
            piece = column.take(positions, from + done, Math.min(GATHER_ROWS, count - done), piece);
            write(piece, 0, piece.size(), leaves);
        }
    }

    private static void write(Vector column, int from, int to, List<LeafWriter> leaves) {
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
