package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads chunks as batches of text whose cells are views of the chunk's bytes. */
final class CellReader implements BatchReader {
    private static final int MAX_BATCH_CELLS = 256 * 1024;

    private final CsvText file;
    private final CsvHeader header;
    private final long[] boundaries;
    private final EmptyRows emptyRows;
    private final int maxRows;
    private final long[][] spans;
    private final boolean[][] nulls;
    private final boolean[] hasNulls;
    private byte[] text = new byte[ByteSearch.SLACK];
    private FieldSplitter fields;
    private int chunk = -1;

    CellReader(CsvText file, CsvHeader header, long[] boundaries, EmptyRows emptyRows) {
        int columns = header.columns().size();
        this.file = file;
        this.header = header;
        this.boundaries = boundaries;
        this.emptyRows = emptyRows;
        this.maxRows = Math.min(Batch.DEFAULT_ROWS, MAX_BATCH_CELLS / columns);
        this.spans = new long[columns][maxRows];
        this.nulls = new boolean[columns][maxRows];
        this.hasNulls = new boolean[columns];
        this.fields = new FieldSplitter(text, 0, header.dialect());
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = readBatch();
        while (batch != null && batch.rowCount() == 0) {
            batch = readBatch();
        }
        return batch;
    }

    private @Nullable Batch readBatch() {
        while (!hasRow()) {
            if (chunk + 2 >= boundaries.length) {
                return null;
            }
            chunk++;
            int length = (int) (boundaries[chunk + 1] - boundaries[chunk]);
            text = file.read(boundaries[chunk], length, text);
            fields = new FieldSplitter(text, length, header.dialect());
        }
        Arrays.fill(hasNulls, false);
        int rows = 0;
        while (rows < maxRows && hasRow()) {
            if (readRow(rows) || !emptyRows.skip()) {
                rows++;
            }
        }
        Vector[] columns = new Vector[spans.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new BytesVector(rows, text, spans[i], hasNulls[i] ? nulls[i] : null);
        }
        return new Batch(header.columns(), rows, List.of(columns));
    }

    /** Names the line on which a row of the latest batch starts. */
    String placeOfRow(int row) {
        return file.place(boundaries[chunk] + BytesVector.startOf(spans[0][row]));
    }

    private boolean hasRow() {
        // With one column, a blank line is the only way to write NULL.
        if (spans.length > 1) {
            fields.skipBlankLines();
        }
        return fields.hasMore();
    }

    /** Returns whether any cell holds a value. */
    private boolean readRow(int row) {
        boolean filled = false;
        int last = spans.length - 1;
        for (int column = 0; column <= last; column++) {
            int start = fields.position();
            if (!fields.next()) {
                throw malformed(start, column, fields.problem());
            }
            if (fields.rowEnded() != (column == last)) {
                throw ragged(start, column);
            }
            long span = fields.span();
            boolean absent = BytesVector.lengthOf(span) == 0 && !FieldSplitter.wasQuoted(text, span);
            spans[column][row] = span;
            nulls[column][row] = absent;
            hasNulls[column] |= absent;
            filled |= !absent;
        }
        return filled;
    }

    private TarnException ragged(int position, int column) {
        int count = column + 1;
        for (boolean more = !fields.rowEnded(); more; more = fields.next() && !fields.rowEnded()) {
            count++;
        }
        boolean tooFew = count < spans.length;
        return malformed(position, tooFew ? count : column, header.ragged(count));
    }

    private TarnException malformed(int position, int column, String problem) {
        return file.malformed(
                boundaries[chunk] + position, header.columns().field(column).name(), problem);
    }

    @Override
    public void close() {}
}
