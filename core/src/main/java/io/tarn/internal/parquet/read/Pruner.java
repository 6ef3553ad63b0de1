package io.tarn.internal.parquet.read;

import io.tarn.data.Batch;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.NameMatch;
import io.tarn.internal.format.ReadRequest;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Rules out row groups and runs of rows by a file's statistics, page indexes and dictionaries. */
final class Pruner {
    private final Footer footer;
    private final NameMatch names;
    private final Filter filter;
    private final List<ColumnReader> readers;

    /** Statistics by column name. */
    private record Known(int count, Map<String, Zones.Column> columns) implements Zones {
        @Override
        public Zones.@Nullable Column column(Field column) {
            return columns.get(column.name());
        }
    }

    private record PageIndex(String column, OffsetIndex pages, Zones.Column statistics) {}

    /** The readers are those of the filter's columns. */
    Pruner(Footer footer, NameMatch names, Filter filter, List<ColumnReader> readers) {
        this.names = names;
        this.footer = footer;
        this.filter = filter;
        this.readers = readers;
    }

    /** The row groups that may hold a match. */
    List<Footer.RowGroup> keep(List<Footer.RowGroup> groups) {
        Map<String, Zones.Column> known = new HashMap<>();
        for (ColumnReader reader : readers) {
            Field column = reader.column();
            FileField leaf = leafOf(column);
            if (isPosition(column)) {
                known.put(
                        column.name(),
                        positions(
                                groups.stream()
                                        .mapToLong(group -> group.firstRow)
                                        .toArray(),
                                groups.stream()
                                        .mapToLong(group -> group.firstRow + group.rowCount - 1)
                                        .toArray()));
            } else if (leaf != null) {
                known.put(column.name(), Statistics.ofRowGroups(footer, leaf, (ScalarType) column.type(), groups));
            } else if (reader.leafCount() == 0 && column.type().nullable()) {
                known.put(column.name(), allNull(column, groups.size()));
            }
        }
        boolean[] mayMatch = filter.mayMatch(new Known(groups.size(), known));
        List<Footer.RowGroup> kept = new ArrayList<>();
        for (int i = 0; i < mayMatch.length; i++) {
            if (mayMatch[i]) {
                kept.add(groups.get(i));
            }
        }
        return kept;
    }

    /** The runs of rows that may hold a match, as a start and an end each. The readers must have entered the group. */
    long[] ranges(Footer.RowGroup group) {
        long[] ranges = rangesByPages(group);
        for (int i = 0; i < readers.size() && ranges.length > 0; i++) {
            if (dictionaryRulesOut(readers.get(i), group)) {
                return Buffers.NO_LONGS;
            }
        }
        return ranges;
    }

    /** Columns end their pages at different rows, so the zones are the stretches between all those ends. */
    private long[] rangesByPages(Footer.RowGroup group) {
        List<PageIndex> indexes = pageIndexes(group);
        boolean testsPosition = filter.columns().stream().anyMatch(Pruner::isPosition);
        long[] starts = zoneStarts(indexes, testsPosition ? group.rowCount : 0);
        int count = starts.length;
        Map<String, Zones.Column> known = new HashMap<>();
        for (PageIndex index : indexes) {
            known.put(index.column, byZone(index, starts));
        }
        if (testsPosition) {
            long[] last = new long[count];
            Arrays.setAll(last, zone -> group.firstRow + (zone + 1 < count ? starts[zone + 1] : group.rowCount) - 1);
            known.put(
                    ReadRequest.POSITION.name(),
                    positions(
                            Arrays.stream(starts)
                                    .map(start -> group.firstRow + start)
                                    .toArray(),
                            last));
        }
        boolean[] mayMatch = filter.mayMatch(new Known(count, known));
        long[] ranges = new long[count + 1];
        int length = 0;
        for (int zone = 0; zone < count; zone++) {
            if (mayMatch[zone] != (length % 2 == 1)) {
                ranges[length++] = starts[zone];
            }
        }
        if (length % 2 == 1) {
            ranges[length++] = group.rowCount;
        }
        return Arrays.copyOf(ranges, length);
    }

    private List<PageIndex> pageIndexes(Footer.RowGroup group) {
        List<PageIndex> indexes = new ArrayList<>();
        for (ColumnReader reader : readers) {
            Field column = reader.column();
            FileField leaf = leafOf(column);
            Chunk chunk = leaf == null ? null : footer.chunk(group, leaf);
            if (leaf != null && chunk != null && chunk.hasPageIndex()) {
                OffsetIndex pages = new OffsetIndex(footer.bytes(), chunk);
                indexes.add(new PageIndex(
                        column.name(),
                        pages,
                        Statistics.ofPages(footer, leaf, (ScalarType) column.type(), chunk, pages)));
            }
        }
        return indexes;
    }

    private static boolean isPosition(Field column) {
        return column.name().equals(ReadRequest.POSITION.name());
    }

    private static Zones.Column positions(long[] first, long[] last) {
        boolean[] always = new boolean[first.length];
        Arrays.fill(always, true);
        return new Zones.Column(
                new LongVector(first.length, first, null),
                new LongVector(last.length, last, null),
                new boolean[first.length],
                always);
    }

    /** Positions have no pages, so {@code positionRows} are cut into stretches for them. */
    private static long[] zoneStarts(List<PageIndex> indexes, long positionRows) {
        TreeSet<Long> starts = new TreeSet<>(List.of(0L));
        long stretch = Batch.DEFAULT_ROWS * (1 + (positionRows >> 22));
        for (long start = stretch; start < positionRows; start += stretch) {
            starts.add(start);
        }
        for (PageIndex index : indexes) {
            for (int page = 0; page < index.pages.pageCount(); page++) {
                starts.add(index.pages.firstRow(page));
            }
        }
        long[] sorted = new long[starts.size()];
        int zone = 0;
        for (long start : starts) {
            sorted[zone++] = start;
        }
        return sorted;
    }

    private static Zones.Column byZone(PageIndex index, long[] starts) {
        int count = starts.length;
        Zones.Column byPage = index.statistics;
        int[] pages = new int[count];
        boolean[] mayHoldNulls = new boolean[count];
        boolean[] mayHoldValues = new boolean[count];
        for (int zone = 0; zone < count; zone++) {
            pages[zone] = index.pages.pageOf(starts[zone]);
            mayHoldNulls[zone] = byPage.mayHoldNulls()[pages[zone]];
            mayHoldValues[zone] = byPage.mayHoldValues()[pages[zone]];
        }
        return new Zones.Column(
                byPage.min().take(pages, 0, count, null),
                byPage.max().take(pages, 0, count, null),
                mayHoldNulls,
                mayHoldValues);
    }

    /** This costs no read of its own: the column's pages would need the dictionary anyway. */
    private boolean dictionaryRulesOut(ColumnReader reader, Footer.RowGroup group) {
        Field column = reader.column();
        FileField leaf = leafOf(column);
        Filter part = filter.on(List.of(column.name()));
        if (leaf == null || part.matchesAll()) {
            return false;
        }
        if (footer.chunk(group, leaf).nullCount != 0 && anyMatches(part, Vector.ofNulls(column.type(), 1))) {
            return false;
        }
        Vector values = reader.distinctValues();
        return values != null && !anyMatches(part, values);
    }

    private static boolean anyMatches(Filter part, Vector values) {
        boolean[] matches = new boolean[values.size()];
        part.test(column -> values, matches.length, matches);
        return !Arrays.equals(matches, new boolean[matches.length]);
    }

    private @Nullable FileField leafOf(Field column) {
        FileField field = footer.column(column.name(), names);
        boolean hasStatistics = field != null
                && field.shape() == FileField.Shape.PRIMITIVE
                && field.annotation().kind() != Annotation.Kind.ALWAYS_NULL
                && !isPosition(column);
        return hasStatistics ? field : null;
    }

    private static Zones.Column allNull(Field column, int zoneCount) {
        Vector unknown = Vector.ofNulls(column.type(), zoneCount);
        boolean[] always = new boolean[zoneCount];
        Arrays.fill(always, true);
        return new Zones.Column(unknown, unknown, always, new boolean[zoneCount]);
    }
}
