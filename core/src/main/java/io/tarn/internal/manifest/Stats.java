package io.tarn.internal.manifest;

import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Zones;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bounds and null counts, with a field for each covered column. A null bound is unknown.
 *
 * <p>Most statistics are only carried from one manifest to the next, so they stay encoded until they are asked for.
 */
public final class Stats {
    public static final Stats EMPTY = new Stats(BinaryRow.EMPTY, BinaryRow.EMPTY, new long[0]);

    private final byte[] encoded;
    /** Threads may race to set this: each finds the same, and its fields are final. */
    private @Nullable Decoded decoded;

    /** In {@code nullCounts}, {@link Zones#UNKNOWN} stands for a missing count. */
    public Stats(BinaryRow min, BinaryRow max, long[] nullCounts) {
        AvroEncoder out = new AvroEncoder(min.bytes().length + max.bytes().length + 2 * nullCounts.length + 32);
        out.writeBytes(min.bytes());
        out.writeBytes(max.bytes());
        out.writePresence(true);
        out.startItems(nullCounts.length);
        for (long count : nullCounts) {
            out.writeOptionalLong(count == Zones.UNKNOWN ? null : count);
        }
        out.endItems();
        encoded = out.toBytes();
    }

    private Stats(byte[] encoded) {
        this.encoded = encoded;
    }

    static String schema(String recordName) {
        return Fields.record(
                recordName,
                Fields.required("_MIN_VALUES", Fields.BYTES),
                Fields.required("_MAX_VALUES", Fields.BYTES),
                Fields.optional("_NULL_COUNTS", Fields.array(Fields.orNull(Fields.LONG))));
    }

    static Stats read(AvroDecoder in) {
        int start = in.position();
        skip(in);
        return in.matchesSince(start, EMPTY.encoded) ? EMPTY : new Stats(in.copySince(start));
    }

    static void skip(AvroDecoder in) {
        Fields.skipRow(in);
        Fields.skipRow(in);
        if (in.readPresence()) {
            for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
                for (int i = 0; i < count; i++) {
                    if (in.readPresence()) {
                        in.readLong();
                    }
                }
            }
        }
    }

    void write(AvroEncoder out) {
        out.writeRaw(encoded);
    }

    public BinaryRow min() {
        return decoded().min;
    }

    public BinaryRow max() {
        return decoded().max;
    }

    public long nullCount(int field) {
        long[] nullCounts = decoded().nullCounts;
        return field < nullCounts.length ? nullCounts[field] : Zones.UNKNOWN;
    }

    private Decoded decoded() {
        Decoded known = decoded;
        if (known == null) {
            known = new Decoded(new AvroDecoder(encoded));
            decoded = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Stats stats && Arrays.equals(encoded, stats.encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }

    private static final class Decoded {
        final BinaryRow min;
        final BinaryRow max;
        final long[] nullCounts;

        Decoded(AvroDecoder in) {
            min = Fields.readRow(in, BinaryRow.EMPTY);
            max = Fields.readRow(in, min);
            long[] counts = {};
            for (int more = in.readPresence() ? in.readItemCount() : 0; more > 0; more = in.readItemCount()) {
                counts = Arrays.copyOf(counts, counts.length + more);
                for (int i = counts.length - more; i < counts.length; i++) {
                    counts[i] = in.readPresence() ? in.readLong() : Zones.UNKNOWN;
                }
            }
            nullCounts = counts;
        }
    }
}
