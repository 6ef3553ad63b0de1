package io.tarn.internal.csv;

import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Some text of a file to load, from the start of a row on, by which the rest is judged.
 *
 * @param position where in the file the text starts
 * @param endsFile if not, the last row may be cut short
 */
@SuppressWarnings("ArrayRecordComponent")
record Sample(byte[] text, long position, boolean endsFile) {
    private static final int USUAL_BYTES = 32 * 1024;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ROWS = 60;

    /** Small, unless that would hold no more than so many rows. */
    static Sample of(TextFile file, long position, int fewRows) {
        byte[] text = file.read(position, USUAL_BYTES);
        int rows = 0;
        // The dialect is not known yet. A stray quote only makes the sample larger.
        boolean quoted = false;
        for (int i = 0; i < text.length && rows <= fewRows; i++) {
            quoted ^= text[i] == '"';
            rows += !quoted && LineEnd.USUAL.lengthAt(text, i, text.length) == 1 ? 1 : 0;
        }
        if (rows <= fewRows && text.length == USUAL_BYTES) {
            text = file.read(position, MAX_BYTES);
        }
        return new Sample(text, position, position + text.length == file.sizeBytes());
    }

    /** The first rows that are not blank, up to the first malformed one. */
    List<SampleRow> rows(Dialect dialect) {
        byte[] copy = text.clone();
        FieldSplitter fields = new FieldSplitter(copy, copy.length, dialect.withSpaces(true));
        List<SampleRow> rows = new ArrayList<>();
        for (fields.skipBlankLines(); fields.hasMore() && rows.size() < MAX_ROWS; fields.skipBlankLines()) {
            SampleRow row = SampleRow.next(fields, copy, position);
            if (endsFile || fields.hasMore()) {
                rows.add(row);
            }
            if (row.problem() != null) {
                break;
            }
        }
        return rows;
    }
}
