package io.tarn.bench.data;

import io.tarn.data.Batch;
import java.util.Arrays;
import java.util.List;

/**
 * A row count and a wrapping sum for each column. Numbers and times count as their bits, text as its length and its
 * first and last bytes, a collection as its size and its elements, and a null as nothing.
 */
public record Checksum(long rowCount, List<Long> sums) {
    public static Checksum of(long rowCount, long[] sums) {
        return new Checksum(rowCount, Arrays.stream(sums).boxed().toList());
    }

    public static Checksum of(Batch batch) {
        return new Checksum(
                batch.rowCount(), batch.columns().stream().map(VectorSums::sum).toList());
    }

    public static Checksum total(int columnCount, List<Checksum> parts) {
        long[] sums = new long[columnCount];
        Arrays.setAll(
                sums,
                column ->
                        parts.stream().mapToLong(part -> part.sums.get(column)).sum());
        return of(parts.stream().mapToLong(Checksum::rowCount).sum(), sums);
    }

    public static long ofText(byte[] data, int start, int length) {
        return length == 0 ? 0 : ofText(length, data[start], data[start + length - 1]);
    }

    public static long ofText(int length, byte first, byte last) {
        return ((long) length << 16) + (first << 8) + last;
    }
}
