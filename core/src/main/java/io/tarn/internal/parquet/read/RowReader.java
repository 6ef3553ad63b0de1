package io.tarn.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the matching rows of some row groups. It decodes the filter's columns for a window of rows, and the other
 * columns only from the window's first match to its last.
 */
final class RowReader implements BatchReader {
    /** Roughly the most that one batch's vectors take, so that tables of many columns get fewer rows. */
    private static final int MAX_BATCH_BYTES = 4 << 20;
    /** Seeking to a row costs about as much as decoding this many. */
    private static final int ROWS_PER_SEEK = 32;

    private final Footer footer;
    private final @Nullable InputFile ownedFile;
    private final RowType type;
    private final Filter filter;
    private final int batchRows;
    private final List<ColumnReader> tested = new ArrayList<>();
    /** The requested columns that the filter does not read. */
    private final List<ColumnReader> others = new ArrayList<>();
    /** The reader of each requested column, or null where that is one of {@link #tested}. */
    private final @Nullable ColumnReader[] outputs;

    private final @Nullable Pruner pruner;
    private final Iterator<Footer.RowGroup> groups;
    private long[] ranges = Buffers.NO_LONGS;
    private int nextRange;
    private long row;
    private long rangeEnd;

    private final Map<String, Vector> window = new HashMap<>();
    private final Matches matches = new Matches();
    private long windowStart;
    private final @Nullable Vector[] spares;

    /** Closing this reader closes {@code ownedFile}. */
    RowReader(Footer footer, ReadRequest request, List<Footer.RowGroup> rowGroups, @Nullable InputFile ownedFile) {
        this.footer = footer;
        this.ownedFile = ownedFile;
        type = request.columns();
        filter = request.filter();
        Workspace workspace = new Workspace(footer, request.names());
        Map<String, DataType> testedTypes = new HashMap<>();
        int leafCount = 1;
        for (Field column : filter.columns()) {
            ColumnReader reader = new ColumnReader(workspace, column);
            tested.add(reader);
            testedTypes.put(column.name(), column.type());
            leafCount += reader.leafCount();
        }
        outputs = new ColumnReader[type.size()];
        spares = new Vector[type.size()];
        for (int i = 0; i < outputs.length; i++) {
            DataType testedType = testedTypes.get(type.field(i).name());
            if (testedType == null || !testedType.equals(type.typeAt(i))) {
                ColumnReader reader = new ColumnReader(workspace, type.field(i));
                outputs[i] = reader;
                others.add(reader);
                leafCount += reader.leafCount();
            }
        }
        batchRows = Math.max(1, Math.min(request.batchRows(), MAX_BATCH_BYTES / Long.BYTES / leafCount));
        List<Footer.RowGroup> filled = new ArrayList<>();
        for (Footer.RowGroup group : rowGroups) {
            if (group.rowCount > 0) {
                filled.add(group);
            }
        }
        pruner = filter.matchesAll() ? null : new Pruner(footer, request.names(), filter, tested);
        groups = (pruner == null ? filled : pruner.keep(filled)).iterator();
    }

    @Override
    public @Nullable Batch next() {
        try {
            while (!matches.hasNext()) {
                if (!findRows()) {
                    return null;
                }
                int wanted = (int) Math.min(batchRows, rangeEnd - row);
                if (pruner == null) {
                    return readAll(wanted);
                }
                testWindow(wanted);
            }
            return readMatches();
        } catch (ReadFailure e) {
            throw e.in(footer.bytes().location());
        }
    }

    /** Moves on until {@link #row} lies in a range that may hold a match. */
    private boolean findRows() {
        while (row == rangeEnd) {
            if (nextRange < ranges.length) {
                row = ranges[nextRange++];
                rangeEnd = ranges[nextRange++];
            } else if (groups.hasNext()) {
                enter(groups.next());
            } else {
                return false;
            }
        }
        return true;
    }

    private void enter(Footer.RowGroup group) {
        for (ColumnReader reader : tested) {
            reader.enter(group);
        }
        for (ColumnReader reader : others) {
            reader.enter(group);
        }
        ranges = pruner == null ? new long[] {0, group.rowCount} : pruner.ranges(group);
        nextRange = 0;
        if (ranges.length > 0 && footer.bytes().readsAhead()) {
            List<ByteRange> chunks = new ArrayList<>();
            tested.forEach(reader -> reader.addRanges(chunks));
            others.forEach(reader -> reader.addRanges(chunks));
            footer.bytes().willRead(chunks);
        }
    }

    private Batch readAll(int wanted) {
        int count = limit(others, row, wanted);
        Vector[] columns = new Vector[others.size()];
        for (int i = 0; i < columns.length; i++) {
            others.get(i).append(row, count);
            columns[i] = others.get(i).finish();
        }
        row += count;
        return new Batch(type, count, List.of(columns));
    }

    private void testWindow(int wanted) {
        int count = limit(tested, row, wanted);
        for (ColumnReader reader : tested) {
            reader.append(row, count);
            window.put(reader.column().name(), reader.finish());
        }
        matches.find(filter, column -> requireNonNull(window.get(column.name())), count);
        windowStart = row;
        row += count;
    }

    private Batch readMatches() {
        long first = windowStart + matches.nextRow();
        matches.advance(limit(others, first, matches.remainingSpan()));
        Vector[] columns = new Vector[outputs.length];
        for (int i = 0; i < columns.length; i++) {
            ColumnReader reader = outputs[i];
            if (reader == null) {
                columns[i] = take(i, requireNonNull(window.get(type.field(i).name())), 0);
            } else if (matches.runCount() == 1 || matches.runCount() * ROWS_PER_SEEK < matches.span()) {
                matches.appendRuns(reader, windowStart);
                columns[i] = reader.finish();
            } else {
                reader.append(first, matches.span());
                columns[i] = take(i, reader.finish(), (int) (first - windowStart));
            }
        }
        return new Batch(type, matches.count(), List.of(columns));
    }

    /** The current matches from a vector that starts at a row of the window. */
    private Vector take(int column, Vector vector, int startRow) {
        if (vector.size() == matches.count()) {
            return vector;
        }
        Vector taken = matches.take(vector, startRow, spares[column]);
        spares[column] = taken;
        return taken;
    }

    private static int limit(List<ColumnReader> readers, long first, int wanted) {
        int count = wanted;
        for (ColumnReader reader : readers) {
            count = reader.limit(first, count);
        }
        return count;
    }

    @Override
    public void close() {
        if (ownedFile != null) {
            ownedFile.close();
        }
    }
}
