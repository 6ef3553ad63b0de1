package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the first rows of a file. Spaces around unquoted cells are removed.
 *
 * @param spaced whether each separator is followed by a space
 * @param problem what is malformed in its last cell, if anything
 */
record SampleRow(
        int start,
        int end,
        List<String> cells,
        boolean spaced,
        @Nullable String problem) {
    private static final int MAX_ROWS = 60;

    /**
     * The rows from a position on that are not blank, up to the first malformed one.
     *
     * @param whole whether the sample reaches the end of the file
     */
    static List<SampleRow> read(byte[] sample, int from, boolean whole, Dialect dialect) {
        byte[] text = Arrays.copyOfRange(sample, from, sample.length);
        FieldSplitter fields = new FieldSplitter(text, text.length, dialect.withSpaces(true));
        List<SampleRow> rows = new ArrayList<>();
        for (fields.skipBlankLines(); fields.hasMore() && rows.size() < MAX_ROWS; fields.skipBlankLines()) {
            SampleRow row = next(fields, text, from);
            if (whole || fields.hasMore()) {
                rows.add(row);
            }
            if (row.problem != null) {
                break;
            }
        }
        return rows;
    }

    private static SampleRow next(FieldSplitter fields, byte[] text, int offset) {
        int start = fields.position();
        List<String> cells = new ArrayList<>();
        boolean spaced = true;
        boolean wellFormed;
        do {
            spaced &= cells.isEmpty() || (fields.hasMore() && text[fields.position()] == ' ');
            wellFormed = fields.next();
            String cell = wellFormed
                    ? new String(text, BytesVector.startOf(fields.span()), BytesVector.lengthOf(fields.span()), UTF_8)
                    : "?";
            cells.add(fields.wasQuoted() ? cell : cell.strip());
        } while (wellFormed && !fields.rowEnded());
        return new SampleRow(
                offset + start,
                offset + fields.position(),
                cells,
                spaced && cells.size() > 1,
                wellFormed ? null : fields.problem());
    }

    int filledCount() {
        int count = 0;
        for (String cell : cells) {
            count += cell.isEmpty() ? 0 : 1;
        }
        return count;
    }

    /** The cells up to the last that is filled. */
    int width() {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    boolean isFilled(int cell) {
        return cell < cells.size() && !cells.get(cell).isEmpty();
    }
}
