package io.tarn.internal.mosaic;

import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One entry of the index.
 *
 * @param buckets by number; one that is missing holds only nulls
 * @param statistics by the position of the column
 */
record RowGroup(int rowCount, Map<Integer, Extent> buckets, Map<Integer, Statistics> statistics) {
    /** @param plainBytes 0 if the pages are compressed one by one */
    record Extent(ByteRange range, long plainBytes) {}

    /** @param bounds the least and the greatest value, or nothing if all are null */
    record Statistics(int nullCount, Input bounds) {}

    static List<RowGroup> readIndex(InputFile file, Footer footer, FileSchema schema) {
        Input in = Input.of(file, footer.indexOffset(), file.sizeBytes() - Footer.BYTES - footer.indexOffset());
        List<RowGroup> groups = new ArrayList<>();
        for (int i = 0; i < footer.rowGroupCount(); i++) {
            int rowCount = in.readUpTo(Integer.MAX_VALUE, "a number of rows");
            groups.add(new RowGroup(rowCount, readBuckets(in, footer), readStatistics(in, schema, rowCount)));
        }
        in.checkEnd("its index");
        return groups;
    }

    private static Map<Integer, Extent> readBuckets(Input in, Footer footer) {
        Map<Integer, Extent> buckets = new HashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            int bucket = in.readUpTo(footer.bucketCount() - 1, "a bucket's number");
            ByteRange range = new ByteRange(in.readLong(), in.readVarint());
            long plainBytes = in.readVarint();
            if (range.position() < 0
                    || range.position() > footer.schemaOffset() - range.length()
                    || (range.length() == 0 && plainBytes > 0)
                    || buckets.containsKey(bucket)) {
                throw ReadFailure.corrupt("its index is damaged");
            }
            if (range.length() > 0) {
                buckets.put(bucket, new Extent(range, plainBytes));
            }
        }
        return buckets;
    }

    private static Map<Integer, Statistics> readStatistics(Input in, FileSchema schema, int rowCount) {
        Map<Integer, Statistics> statistics = new HashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            int column = in.readUpTo(schema.size() - 1, "a column's number");
            int nullCount = in.readUpTo(rowCount, "a number of nulls");
            statistics.put(
                    column,
                    new Statistics(
                            nullCount, ValueCoding.of(schema.typeAt(column)).slice(in, nullCount < rowCount ? 2 : 0)));
        }
        return statistics;
    }

    void write(Output out) {
        out.putVarint(rowCount);
        out.putVarint(buckets.size());
        new TreeMap<>(buckets).forEach((bucket, extent) -> {
            out.putVarint(bucket);
            out.reserve(Long.BYTES).putLong(extent.range().position());
            out.putVarint((int) extent.range().length());
            out.putVarint((int) extent.plainBytes());
        });
        out.putVarint(statistics.size());
        new TreeMap<>(statistics).forEach((column, known) -> {
            out.putVarint(column);
            out.putVarint(known.nullCount());
            out.put(known.bounds());
        });
    }
}
