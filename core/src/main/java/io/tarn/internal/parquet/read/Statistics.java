package io.tarn.internal.parquet.read;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.filter.Zones;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.util.Arrays;
import java.util.List;

/** Collects what a file says about one flat column in some row groups or pages, keeping only what can be trusted. */
final class Statistics {
    private final FileField leaf;
    private final ScalarType type;
    private final boolean orderIsDeclared;
    private final boolean signedOrderIsRight;
    /** Each zone's least value, then its greatest. */
    private final long[] bounds;

    private final boolean[] mayHoldNulls;
    private final boolean[] mayHoldValues;

    private Statistics(Footer footer, FileField leaf, ScalarType type, int zoneCount) {
        this.leaf = leaf;
        this.type = type;
        PhysicalType physical = leaf.physicalType();
        Annotation.Kind meaning = leaf.annotation().kind();
        boolean isBytes = physical.layout() == Layout.BYTES;
        int order = footer.columnOrder(leaf);
        boolean isKnownOrder = order == Footer.TYPE_DEFINED_ORDER
                || (order == Footer.IEEE_754_TOTAL_ORDER && type.kind().isFloatingPoint());
        // Before Arrow 4, which changed its name, parquet-cpp compared the bytes of decimals wrongly.
        boolean isMisordered = isBytes
                && meaning == Annotation.Kind.DECIMAL
                && footer.createdBy().startsWith("parquet-cpp version");
        orderIsDeclared = isKnownOrder && !isMisordered && physical != PhysicalType.INT96;
        signedOrderIsRight = !isBytes && meaning != Annotation.Kind.UNSIGNED;
        bounds = new long[2 * zoneCount];
        Arrays.fill(bounds, Chunk.NO_BOUND);
        mayHoldNulls = new boolean[zoneCount];
        mayHoldValues = new boolean[zoneCount];
    }

    static Zones.Column ofRowGroups(Footer footer, FileField leaf, ScalarType type, List<Footer.RowGroup> groups) {
        Statistics statistics = new Statistics(footer, leaf, type, groups.size());
        for (int zone = 0; zone < groups.size(); zone++) {
            Chunk chunk = footer.chunk(groups.get(zone), leaf);
            statistics.count(zone, chunk.rowCount, chunk.nullCount);
            if (statistics.orderIsDeclared && chunk.min != Chunk.NO_BOUND) {
                statistics.bound(zone, chunk.min, chunk.max);
            } else if (statistics.signedOrderIsRight) {
                statistics.bound(zone, chunk.legacyMin, chunk.legacyMax);
            }
        }
        return statistics.build(footer.bytes().footer().data);
    }

    static Zones.Column ofPages(Footer footer, FileField leaf, ScalarType type, Chunk chunk, OffsetIndex pages) {
        int pageCount = pages.pageCount();
        boolean[] onlyNulls = new boolean[pageCount];
        long[] mins = unknown(pageCount);
        long[] maxes = unknown(pageCount);
        long[] nullCounts = unknown(pageCount);
        ThriftReader in = footer.bytes().readStruct(chunk.columnIndexPosition, chunk.columnIndexBytes);
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            if (id < 1 || id == 4 || id > 5) {
                in.skip();
                continue;
            }
            if (in.list() != pageCount) {
                throw ReadFailure.corrupt("its page indexes disagree");
            }
            for (int page = 0; page < pageCount; page++) {
                switch (id) {
                    case 1 -> onlyNulls[page] = in.flagElement();
                    case 2 -> mins[page] = in.binary();
                    case 3 -> maxes[page] = in.binary();
                    default -> nullCounts[page] = in.int64();
                }
            }
        }
        Statistics statistics = new Statistics(footer, leaf, type, pageCount);
        for (int page = 0; page < pageCount; page++) {
            // Some writers flag pages without statistics as all null, so only the count is believed.
            statistics.count(page, pages.firstRow(page + 1) - pages.firstRow(page), nullCounts[page]);
            if (statistics.orderIsDeclared && !onlyNulls[page]) {
                statistics.bound(page, mins[page], maxes[page]);
            }
        }
        return statistics.build(in.data);
    }

    private static long[] unknown(int count) {
        long[] values = new long[count];
        Arrays.fill(values, -1);
        return values;
    }

    private void count(int zone, long rowCount, long nullCount) {
        boolean isRequired = leaf.definedLevel() == 0;
        mayHoldNulls[zone] = !isRequired && nullCount != 0;
        mayHoldValues[zone] = isRequired || nullCount != rowCount;
    }

    private void bound(int zone, long min, long max) {
        if (isWhole(min) && isWhole(max)) {
            bounds[2 * zone] = min;
            bounds[2 * zone + 1] = max;
        }
    }

    /** Text and binary may be cut short, since a writer then widens the bounds. Numbers may not. */
    private boolean isWhole(long span) {
        int length = BytesVector.lengthOf(span);
        if (span == Chunk.NO_BOUND) {
            return false;
        }
        if (leaf.physicalType() == PhysicalType.BYTE_ARRAY) {
            return length > 0 || type.layout() == Layout.BYTES;
        }
        return length == Math.max(1, leaf.valueBytes());
    }

    private Zones.Column build(byte[] data) {
        Vector values;
        try {
            values = Conversion.of(leaf, type).apply(physicalBounds(data));
        } catch (ReadFailure e) {
            // A bound need not fit the type. If a value does not, reading it will say so.
            values = Vector.ofNulls(type, bounds.length);
        }
        // The last slot is null, and stands for a bound that is not believed.
        VectorBuilder slots = VectorBuilder.of(type);
        slots.append(values, 0, bounds.length);
        slots.addNull();
        int zoneCount = mayHoldNulls.length;
        int[] picks = new int[bounds.length];
        for (int zone = 0; zone < zoneCount; zone++) {
            boolean isSound = isSound(values, 2 * zone, 2 * zone + 1);
            picks[zone] = isSound ? 2 * zone : bounds.length;
            picks[zoneCount + zone] = isSound ? 2 * zone + 1 : bounds.length;
        }
        Vector all = slots.build();
        return new Zones.Column(
                all.take(picks, 0, zoneCount, null),
                all.take(picks, zoneCount, zoneCount, null),
                mayHoldNulls,
                mayHoldValues);
    }

    /** A writer that let NaN into one bound has compared with it, so the other is no better. */
    private boolean isSound(Vector values, int min, int max) {
        if (values.isNull(min) || ValueOrder.compare(type.kind(), values, min, values, max) > 0) {
            return false;
        }
        return !(type.kind().isFloatingPoint()
                && Values.get(type, values, max) instanceof Number greatest
                && Double.isNaN(greatest.doubleValue()));
    }

    private Vector physicalBounds(byte[] data) {
        int count = bounds.length;
        boolean[] nulls = new boolean[count];
        long[] longs = new long[count];
        int[] ints = new int[count];
        Layout layout = leaf.physicalType().layout();
        for (int i = 0; i < count; i++) {
            nulls[i] = bounds[i] == Chunk.NO_BOUND;
            if (!nulls[i]) {
                long number = Bits.word(data, BytesVector.startOf(bounds[i]));
                longs[i] = layout == Layout.BYTES ? bounds[i] : number;
                ints[i] = (int) number & (leaf.physicalType() == PhysicalType.BOOLEAN ? 1 : -1);
            }
        }
        if (layout == Layout.BYTES) {
            return new BytesVector(count, data, longs, nulls);
        }
        return layout == Layout.INT ? new IntVector(count, ints, nulls) : new LongVector(count, longs, nulls);
    }
}
