package io.tarn.internal.parquet.write;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.jspecify.annotations.Nullable;

/**
 * Writes a chunk's column index (the bounds of each page) and offset index (where each page and its rows start).
 *
 * <p>Paimon 1.3.1 silently returns wrong values after it has skipped rows within a page of deltas or of INT96. It never
 * has to if filters select whole bands of rows, at which all columns start a page. So the pages of one band all get the
 * band's bounds.
 */
final class PageIndexes {
    private static final byte[] NO_BOUND = {};

    private PageIndexes() {}

    /** Writes nothing if the bounds cannot be stored, or a search for nulls would select part of a band. */
    static void writeColumnIndex(Chunk chunk, int bandRows, ByteSink out) {
        Bounds all = chunk.bounds();
        if (all != null && !chunk.leaf().canStore(all)) {
            return;
        }
        List<Chunk.Page> pages = chunk.pages();
        List<@Nullable Bounds> bounds = new ArrayList<>(pages.size());

        for (int first = 0; first < pages.size(); first = bounds.size()) {
            Bounds band = null;
            int end = first;
            for (int rows = 0; rows < bandRows && end < pages.size(); end++) {
                Chunk.Page page = pages.get(end);
                rows += page.rows();
                band = Bounds.union(band, page.bounds());
                if ((page.nulls() == 0) != (pages.get(first).nulls() == 0)) {
                    return;
                }
            }
            while (bounds.size() < end) {
                bounds.add(band);
            }
        }
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.begin(); // ColumnIndex
        thrift.list(1, ThriftWriter.BOOLEAN, pages.size()); // null_pages
        for (Bounds page : bounds) {
            thrift.element(page == null);
        }
        writeEnds(thrift, 2, bounds, Bounds.LEAST, chunk.leaf().width());
        writeEnds(thrift, 3, bounds, Bounds.GREATEST, chunk.leaf().width());
        thrift.i32(4, orderOf(bounds).getValue());
        thrift.list(5, ThriftWriter.I64, pages.size()); // null_counts
        for (Chunk.Page page : pages) {
            thrift.element(page.nulls());
        }
        thrift.end();
    }

    private static void writeEnds(ThriftWriter thrift, int id, List<@Nullable Bounds> pages, int end, int width) {
        thrift.list(id, ThriftWriter.BINARY, pages.size());
        for (Bounds bounds : pages) {
            thrift.element(bounds == null ? NO_BOUND : bounds.toParquet(end, width));
        }
    }

    private static BoundaryOrder orderOf(List<@Nullable Bounds> pages) {
        boolean ascending = true;
        boolean descending = true;
        Bounds previous = null;
        for (Bounds bounds : pages) {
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
