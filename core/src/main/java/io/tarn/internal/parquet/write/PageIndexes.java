package io.tarn.internal.parquet.write;

import java.util.List;
import org.apache.parquet.format.BoundaryOrder;

/** Writes a chunk's column index (the bounds of each page) and offset index (where each page and its rows start). */
final class PageIndexes {
    private static final byte[] NO_BOUND = {};

    private PageIndexes() {}

    /** Writes nothing if the chunk's bounds cannot be stored. */
    static void writeColumnIndex(Chunk chunk, ByteSink out) {
        Bounds all = chunk.bounds();
        if (all != null && !chunk.leaf().canStore(all)) {
            return;
        }
        List<Chunk.Page> pages = chunk.pages();
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.begin(); // ColumnIndex
        thrift.list(1, ThriftWriter.BOOLEAN, pages.size()); // null_pages
        for (Chunk.Page page : pages) {
            thrift.element(page.bounds() == null);
        }
        writeBounds(thrift, 2, chunk, Bounds.LEAST);
        writeBounds(thrift, 3, chunk, Bounds.GREATEST);
        thrift.i32(4, orderOf(pages).getValue());
        thrift.list(5, ThriftWriter.I64, pages.size()); // null_counts
        for (Chunk.Page page : pages) {
            thrift.element(page.nulls());
        }
        thrift.end();
    }

    private static void writeBounds(ThriftWriter thrift, int id, Chunk chunk, int end) {
        int width = chunk.leaf().width();
        thrift.list(id, ThriftWriter.BINARY, chunk.pages().size());
        for (Chunk.Page page : chunk.pages()) {
            Bounds bounds = page.bounds();
            thrift.element(bounds == null ? NO_BOUND : bounds.toParquet(end, width));
        }
    }

    private static BoundaryOrder orderOf(List<Chunk.Page> pages) {
        boolean ascending = true;
        boolean descending = true;
        Bounds previous = null;
        for (Chunk.Page page : pages) {
            Bounds bounds = page.bounds();
            if (bounds != null && previous != null) {
                int byLeast = previous.compare(Bounds.LEAST, bounds);
                int byGreatest = previous.compare(Bounds.GREATEST, bounds);
                ascending &= byLeast <= 0 && byGreatest <= 0;
                descending &= byLeast >= 0 && byGreatest >= 0;
            }
            previous = bounds == null ? previous : bounds;
        }
        return ascending ? BoundaryOrder.ASCENDING : descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
    }

    static void writeOffsetIndex(Chunk chunk, long chunkOffset, ByteSink out) {
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.begin(); // OffsetIndex
        thrift.list(1, ThriftWriter.STRUCT, chunk.pages().size());
        long offset = chunkOffset + chunk.dictionaryBytes();
        long firstRow = 0;
        for (Chunk.Page page : chunk.pages()) {
            thrift.begin(); // PageLocation
            thrift.i64(1, offset);
            thrift.i32(2, page.sizeBytes());
            thrift.i64(3, firstRow);
            thrift.end();
            offset += page.sizeBytes();
            firstRow += page.rows();
        }
        thrift.end();
    }
}
