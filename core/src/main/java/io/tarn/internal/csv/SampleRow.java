package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the first rows of a file. Spaces around unquoted cells are removed.
 *
 * @param spaced whether each separator is followed by a space
 * @param padded whether a separator is followed by a space at least once, and else only by a quote
 * @param quoted whether all its text is in quotes
 * @param problem what is malformed in its last cell, if anything
 */
record SampleRow(
        long start,
        long end,
        List<String> cells,
        boolean spaced,
        boolean padded,
        boolean quoted,
        @Nullable String problem) {
    /** Reads the next row of some text, which lies at an offset in its file. */
    static SampleRow next(FieldSplitter fields, byte[] text, long offset) {
        int start = fields.position();
        List<String> cells = new ArrayList<>();
        int spaces = 0;
        boolean crowded = false;
        boolean quoted = true;
        boolean wellFormed;
        do {
            boolean followsSpace = !cells.isEmpty() && fields.hasMore() && text[fields.position()] == ' ';
            wellFormed = fields.next();
            spaces += followsSpace ? 1 : 0;
            crowded |= !cells.isEmpty() && !followsSpace && !fields.wasQuoted();
            String cell = wellFormed
                    ? new String(text, BytesVector.startOf(fields.span()), BytesVector.lengthOf(fields.span()), UTF_8)
                    : "?";
            cells.add(fields.wasQuoted() ? cell : cell.strip());
            quoted &= fields.wasQuoted() || cell.isEmpty();
        } while (wellFormed && !fields.rowEnded());
        return new SampleRow(
                offset + start,
                offset + fields.position(),
                cells,
                spaces > 0 && spaces == cells.size() - 1,
                spaces > 0 && !crowded,
                quoted,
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
