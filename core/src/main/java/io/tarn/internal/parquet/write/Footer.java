package io.tarn.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** Remembers the row groups of a file, and writes what follows them: page indexes, metadata and the closing magic. */
final class Footer {
    static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    /** parquet-java ignores the statistics of text unless it can parse this. */
    private static final String CREATED_BY = "tarn version 0.1.0";

    private static final List<Encoding> DATA_ENCODINGS =
            List.of(Encoding.PLAIN, Encoding.DELTA_BINARY_PACKED, Encoding.DELTA_BYTE_ARRAY, Encoding.RLE_DICTIONARY);

    /** @param chunks one for each leaf, lying end to end from {@code offset} */
    private record RowGroup(long offset, int rows, List<Chunk> chunks) {}

    private final FileSchema schema;
    private final Settings settings;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private long rowCount;
    private long entryCount;

    Footer(FileSchema schema, Settings settings) {
        this.schema = schema;
        this.settings = settings;
    }

    void addRowGroup(long offset, int rows, List<Chunk> chunks) {
        rowGroups.add(new RowGroup(offset, rows, chunks));
        rowCount += rows;
        for (Chunk chunk : chunks) {
            entryCount += 2 + chunk.pages().size();
        }
    }

    long rowCount() {
        return rowCount;
    }

    /** A guess from the number of chunks and pages. */
    long sizeBytes() {
        return 40 * entryCount;
    }

    long retainedBytes() {
        return 160 * entryCount;
    }

    /** @param origin the position in the file at which {@code out} starts */
    void write(long origin, ByteSink out) {
        int chunkCount = rowGroups.size() * schema.leaves().size();
        // Where each column index starts, then each offset index, then the metadata.
        long[] starts = new long[2 * chunkCount + 1];
        int next = 0;
        for (RowGroup group : rowGroups) {
            for (Chunk chunk : group.chunks()) {
                starts[next++] = origin + out.size();
                PageIndexes.writeColumnIndex(chunk, settings.bandRows(), out);
            }
        }
        for (RowGroup group : rowGroups) {
            long offset = group.offset();
            for (Chunk chunk : group.chunks()) {
                starts[next++] = origin + out.size();
                PageIndexes.writeOffsetIndex(chunk, offset, out);
                offset += chunk.compressedBytes();
            }
        }
        starts[next] = origin + out.size();
        int metadataStart = out.size();
        writeMetadata(starts, out);
        out.putFixed(out.size() - metadataStart, Integer.BYTES);
        out.put(MAGIC);
    }

    private void writeMetadata(long[] indexStarts, ByteSink out) {
        int leafCount = schema.leaves().size();
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.begin(); // FileMetaData
        thrift.i32(1, 1); // version
        schema.write(thrift, 2, out);
        thrift.i64(3, rowCount);
        thrift.list(4, ThriftWriter.STRUCT, rowGroups.size());
        for (int i = 0; i < rowGroups.size(); i++) {
            writeRowGroup(thrift, rowGroups.get(i), indexStarts, i * leafCount);
        }
        thrift.binary(6, CREATED_BY.getBytes(UTF_8));
        thrift.list(7, ThriftWriter.STRUCT, leafCount);
        for (int i = 0; i < leafCount; i++) {
            thrift.begin(); // ColumnOrder
            thrift.marker(1); // TYPE_ORDER
            thrift.end();
        }
        thrift.end();
    }

    private void writeRowGroup(ThriftWriter thrift, RowGroup group, long[] indexStarts, int firstChunk) {
        long offset = group.offset();
        long uncompressedBytes = 0;
        thrift.begin(); // RowGroup
        thrift.list(1, ThriftWriter.STRUCT, group.chunks().size());
        for (int i = 0; i < group.chunks().size(); i++) {
            Chunk chunk = group.chunks().get(i);
            thrift.begin(); // ColumnChunk
            thrift.i64(2, 0); // file_offset, which is deprecated
            writeChunk(thrift, schema.leaves().get(i), chunk, offset);
            writeIndexPlace(thrift, 4, indexStarts, indexStarts.length / 2 + firstChunk + i); // offset index
            writeIndexPlace(thrift, 6, indexStarts, firstChunk + i); // column index
            thrift.end();
            offset += chunk.compressedBytes();
            uncompressedBytes += chunk.uncompressedBytes();
        }
        thrift.i64(2, uncompressedBytes);
        thrift.i64(3, group.rows());
        thrift.i64(5, group.offset());
        thrift.i64(6, offset - group.offset());
        thrift.end();
    }

    private static void writeIndexPlace(ThriftWriter thrift, int id, long[] starts, int index) {
        int length = (int) (starts[index + 1] - starts[index]);
        if (length > 0) {
            thrift.i64(id, starts[index]);
            thrift.i32(id + 1, length);
        }
    }

    private void writeChunk(ThriftWriter thrift, Leaf leaf, Chunk chunk, long offset) {
        boolean hasDictionary = chunk.dictionaryBytes() > 0;
        int[] pageCounts = new int[DATA_ENCODINGS.size()];
        for (Chunk.Page page : chunk.pages()) {
            pageCounts[DATA_ENCODINGS.indexOf(page.encoding())]++;
        }
        thrift.begin(3); // ColumnMetaData
        thrift.i32(1, leaf.physicalType().getValue());
        writeEncodings(thrift, pageCounts, hasDictionary);
        thrift.list(3, ThriftWriter.BINARY, leaf.path().size());
        for (String name : leaf.path()) {
            thrift.element(name.getBytes(UTF_8));
        }
        thrift.i32(4, settings.parquetCodec().getValue());
        thrift.i64(5, chunk.entries());
        thrift.i64(6, chunk.uncompressedBytes());
        thrift.i64(7, chunk.compressedBytes());
        thrift.i64(9, offset + chunk.dictionaryBytes()); // data_page_offset
        if (hasDictionary) {
            thrift.i64(11, offset);
        }
        writeStatistics(thrift, leaf, chunk);
        // Readers need the page counts only to tell whether a dictionary lists every value.
        if (hasDictionary) {
            writePageCounts(thrift, pageCounts);
        }
        thrift.end();
    }

    private static void writeEncodings(ThriftWriter thrift, int[] pageCounts, boolean hasDictionary) {
        List<Encoding> used = new ArrayList<>(List.of(Encoding.RLE));
        for (int i = 0; i < pageCounts.length; i++) {
            if (pageCounts[i] > 0 || (hasDictionary && DATA_ENCODINGS.get(i) == Encoding.PLAIN)) {
                used.add(DATA_ENCODINGS.get(i));
            }
        }
        thrift.list(2, ThriftWriter.I32, used.size());
        for (Encoding encoding : used) {
            thrift.element(encoding.getValue());
        }
    }

    private static void writeStatistics(ThriftWriter thrift, Leaf leaf, Chunk chunk) {
        thrift.begin(12); // Statistics
        thrift.i64(3, chunk.nulls());
        Bounds exact = chunk.bounds();
        if (exact != null && leaf.canStore(exact)) {
            Bounds stored = exact.shortened();
            thrift.binary(5, stored.toParquet(Bounds.GREATEST, leaf.width()));
            thrift.binary(6, stored.toParquet(Bounds.LEAST, leaf.width()));
            thrift.bool(7, exact.isShort(Bounds.GREATEST));
            thrift.bool(8, exact.isShort(Bounds.LEAST));
        }
        thrift.end();
    }

    private static void writePageCounts(ThriftWriter thrift, int[] pageCounts) {
        int kinds = 1;
        for (int count : pageCounts) {
            kinds += Integer.signum(count);
        }
        thrift.list(13, ThriftWriter.STRUCT, kinds);
        writePageCount(thrift, PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1);
        for (int i = 0; i < pageCounts.length; i++) {
            if (pageCounts[i] > 0) {
                writePageCount(thrift, PageType.DATA_PAGE, DATA_ENCODINGS.get(i), pageCounts[i]);
            }
        }
    }

    private static void writePageCount(ThriftWriter thrift, PageType type, Encoding encoding, int count) {
        thrift.begin(); // PageEncodingStats
        thrift.i32(1, type.getValue());
        thrift.i32(2, encoding.getValue());
        thrift.i32(3, count);
        thrift.end();
    }
}
