package io.tarn.internal.csv;

import io.tarn.data.BytesVector;
import io.tarn.error.TarnException;
import io.tarn.internal.text.ChunkedFile;
import io.tarn.internal.text.TextFile;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds where the rows of a file to load end. */
final class CsvFooter {
    private static final Set<String> TOTALS =
            Set.of("total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totaal", "totale");

    private CsvFooter() {}

    /** The chunks without the footer. Unless the user says how long that is, a last row of totals is refused. */
    static ChunkedFile cutOff(TextFile file, Dialect dialect, ChunkedFile chunks, Optional<Integer> rows) {
        if (rows.isEmpty()) {
            start(file, dialect, chunks, 1)
                    .filter(last -> last > chunks.startOf(0))
                    .ifPresent(last -> refuseTotals(file, dialect, last));
        }
        int count = rows.orElse(0);
        return count == 0
                ? chunks
                : chunks.endingAt(start(file, dialect, chunks, count)
                        .orElseThrow(() -> TarnException.invalidArgument(file.name() + " has no footer of " + count
                                + " rows. Give --skip-footer a smaller number.")));
    }

    /** The position of the first of the last so many rows that are not empty. */
    private static Optional<Long> start(TextFile file, Dialect dialect, ChunkedFile chunks, int rows) {
        int left = rows;
        for (int chunk = chunks.count() - 1; chunk >= 0; chunk--) {
            int[] starts = filledRows(file.read(chunks.startOf(chunk), (int) chunks.sizeOf(chunk)), dialect);
            if (starts.length >= left) {
                return Optional.of(chunks.startOf(chunk) + starts[starts.length - left]);
            }
            left -= starts.length;
        }
        return Optional.empty();
    }

    /** Where the rows start that the reader would not skip, malformed ones included. */
    private static int[] filledRows(byte[] text, Dialect dialect) {
        FieldSplitter fields = new FieldSplitter(text, text.length, dialect);
        IntStream.Builder starts = IntStream.builder();
        for (fields.skipBlankLines(); fields.hasMore(); fields.skipBlankLines()) {
            int start = fields.position();
            boolean filled = false;
            do {
                filled |= !fields.next() || BytesVector.lengthOf(fields.span()) > 0;
            } while (!fields.rowEnded());
            if (filled) {
                starts.add(start);
            }
        }
        return starts.build().toArray();
    }

    /** Refuses a last row that sums up the others, since every later sum would count them twice. */
    private static void refuseTotals(TextFile file, Dialect dialect, long lastRow) {
        Sample.of(file, lastRow, 1).rows(dialect).stream().findFirst().ifPresent(row -> {
            String label = row.cells().stream()
                    .filter(cell -> !cell.isEmpty())
                    .findFirst()
                    .orElse("");
            if (row.filledCount() > 1 && sumsUp(row, label)) {
                throw TarnException.invalidData(
                        file.place(row.start()) + ": the last row starts with '" + label
                                + "', so it may sum up the others. Leave it out with --skip-footer 1, or keep it with --skip-footer 0.");
            }
        });
    }

    /** A name may start with such a word too, but its row would be whole. */
    private static boolean sumsUp(SampleRow row, String label) {
        String words = label.replace(":", "").toLowerCase(Locale.ROOT);
        return TOTALS.contains(words)
                || (row.filledCount() < row.cells().size()
                        && TOTALS.stream().anyMatch(total -> words.startsWith(total + " ")));
    }
}
