package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.TextOptions.CsvMode;
import io.tarn.internal.textform.ByteSearch;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads chunks as batches of text whose cells are views of the chunk's bytes. */
final class CellReader implements BatchReader {
    private static final int MAX_BATCH_CELLS = 256 * 1024;

    private final Chunks chunks;
    private final CsvLayout layout;
    private final RowType type;
    private final EmptyRows emptyRows;
    private final byte[] nullText;
    private final int maxRows;

    /** For each field of the file, its column in the batch; or -1. */
    private final int[] targets;

    private final boolean[] unnamed;
    private final long[][] spans;
    private final boolean[][] nulls;
    private final long[] plain;
    /** The fields before this one have names. */
    private final int plainLimit;

    private final int[] rowStarts;
    private FieldSplitter fields;
    private boolean atHeader;

    CellReader(Chunks chunks, CsvLayout layout, List<String> wanted, int batchRows, EmptyRows emptyRows) {
        this.chunks = chunks;
        this.layout = layout;
        this.type = RowType.of(
                wanted.stream().map(name -> Field.of(name, DataTypes.STRING)).toList());
        this.emptyRows = emptyRows;
        this.nullText = layout.nullText().getBytes(UTF_8);
        this.maxRows = Math.max(1, Math.min(batchRows, MAX_BATCH_CELLS / Math.max(1, wanted.size())));
        Map<String, Integer> columns = new HashMap<>();
        wanted.forEach(name -> columns.put(name, columns.size()));
        this.targets = layout.names().stream()
                .mapToInt(name -> columns.getOrDefault(name, -1))
                .toArray();
        this.unnamed = new boolean[targets.length];
        for (int i = 0; i < targets.length; i++) {
            unnamed[i] = layout.names().get(i).isEmpty();
        }
        this.spans = new long[wanted.size()][maxRows];
        this.nulls = new boolean[wanted.size()][maxRows];
        this.plain = new long[targets.length];
        this.plainLimit = layout.names().contains("") ? layout.names().indexOf("") : targets.length;
        this.rowStarts = new int[maxRows];
        this.fields = new FieldSplitter(new byte[0], 0, layout.dialect());
        this.atHeader = layout.hasHeader() && chunks.position() == 0;
    }

    @Override
    public @Nullable Batch next() {
        int rows = 0;
        while (rows == 0) {
            if (!fields.hasMore()) {
                if (!chunks.next()) {
                    return null;
                }
                fields = new FieldSplitter(chunks.text(), chunks.length(), layout.dialect());
                skipHeader();
            }

            while (rows < maxRows && hasRow()) {
                rows += readRow(rows) ? 1 : 0;
            }
        }
        Vector[] columns = new Vector[spans.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new BytesVector(rows, chunks.text(), spans[i], nullsOf(i, rows));
        }
        return new Batch(type, rows, List.of(columns));
    }

    /** Names the line on which a row of the latest batch starts. */
    String placeOfRow(int row) {
        return chunks.file().place(chunks.position() + rowStarts[row]);
    }

    private void skipHeader() {
        for (int column = 0; atHeader; column++) {
            int start = fields.position();
            if (!fields.next()) {
                tolerate(start, column, fields.problem());
            }
            atHeader = !fields.rowEnded();
        }
    }

    private boolean hasRow() {
        // With one column, a blank line is the only way to write NULL.
        if (targets.length > 1) {
            fields.skipBlankLines();
        }
        return fields.hasMore();
    }

    /** Returns whether the row is kept. */
    private boolean readRow(int row) {
        FieldSplitter splitter = fields;
        rowStarts[row] = splitter.position();
        boolean filled = false;
        boolean sound = true;
        int count = 0;
        int needed = 0;
        do {
            int plainEnd = splitter.nextPlain(plain, count, plainLimit);
            filled |= setPlain(row, count, plainEnd);
            count = plainEnd;
            int start = splitter.position();
            boolean wellFormed = splitter.next();
            if (!wellFormed) {
                tolerate(start, count, splitter.problem());
                sound = false;
            }
            long span = splitter.span();
            boolean absent = !wellFormed || ((!splitter.wasQuoted() || layout.quotesNull()) && presence(span) == 0);
            filled |= !absent;
            if (count < targets.length && targets[count] >= 0) {
                spans[targets[count]][row] = absent ? 0 : notNull(span);
            } else if (!absent && BytesVector.lengthOf(span) > 0 && (count >= targets.length || unnamed[count])) {
                needed = count + 1;
            }
            count++;
        } while (!splitter.rowEnded());
        if (!filled && sound && emptyRows.skip()) {
            return false;
        }
        if (count < targets.length || needed > 0) {
            mend(row, count, needed);
        }
        return sound || layout.mode() != CsvMode.DROPMALFORMED;
    }

    /** Returns whether any of the fields has a value. */
    private boolean setPlain(int row, int from, int to) {
        long any = 0;
        for (int field = from; field < to; field++) {
            long presence = presence(plain[field]);
            any |= presence;
            if (targets[field] >= 0) {
                spans[targets[field]][row] = notNull(plain[field]) & presence;
            }
        }
        return any != 0;
    }

    /** No bits if a field spells NULL, and else all. Where NULL is empty it takes no branch, as NULLs are scattered. */
    private long presence(long span) {
        int length = BytesVector.lengthOf(span);
        if (nullText.length == 0) {
            return -length >> 31;
        }
        return length == nullText.length
                        && ByteSearch.startsWith(chunks.text(), BytesVector.startOf(span), chunks.length(), nullText)
                ? 0
                : -1;
    }

    /** The span 0 stands for NULL, so empty text at the start of a chunk takes another. */
    private static long notNull(long span) {
        return span == 0 ? BytesVector.span(1, 0) : span;
    }

    private boolean @Nullable [] nullsOf(int column, int rows) {
        long[] cells = spans[column];
        boolean[] flags = nulls[column];
        int first = 0;
        while (first < rows && cells[first] != 0) {
            first++;
        }
        if (first == rows) {
            return null;
        }
        for (int row = 0; row < rows; row++) {
            flags[row] = cells[row] == 0;
        }
        return flags;
    }

    /** Deals with a row that has too few fields, or a value up to field {@code needed} where no column is. */
    private void mend(int row, int count, int needed) {
        if (needed > 0) {
            tolerate(
                    rowStarts[row],
                    needed - 1,
                    needed > targets.length
                            ? ragged(count)
                            : "the column has a value but no name. Name it in the header.");
        }
        for (int field = count; field < targets.length; field++) {
            if (!unnamed[field]) {
                tolerate(rowStarts[row], field, ragged(count));
            }
            if (targets[field] >= 0) {
                spans[targets[field]][row] = 0;
            }
        }
    }

    private String ragged(int count) {
        return "the row has " + count + (count == 1 ? " field" : " fields") + ", not " + targets.length
                + " (separated by " + layout.dialect().describeSeparator()
                + "). Quote values that hold the separator, and " + layout.footerAdvice() + ".";
    }

    /** An open quote is never tolerated, since it would swallow all later rows. */
    private void tolerate(int position, int field, String problem) {
        if (layout.mode() == CsvMode.FAILFAST || problem.equals(FieldSplitter.NEVER_CLOSED)) {
            int last = Math.min(field, targets.length - 1);
            String column =
                    unnamed[last] ? String.valueOf(last + 1) : layout.names().get(last);
            throw chunks.file().malformed(chunks.position() + position, column, problem);
        }
    }

    @Override
    public void close() {
        chunks.close();
    }
}
