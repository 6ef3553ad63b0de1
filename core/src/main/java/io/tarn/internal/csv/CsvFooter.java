package io.tarn.internal.csv;

import io.tarn.data.BytesVector;
import io.tarn.error.TarnException;
import io.tarn.internal.text.ChunkedFile;
import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds where the rows of a file to load end. */
final class CsvFooter {
    private static final int TAIL_BYTES = 8192;
    private static final Set<String> TOTALS =
            Set.of("total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totaal", "totale");

    private CsvFooter() {}

    /** The position of the first of the last so many rows that are not empty. */
    static long start(TextFile file, Dialect dialect, ChunkedFile chunks, int rows) {
        int left = rows;
        for (int chunk = chunks.count() - 1; chunk >= 0; chunk--) {
            List<Integer> starts = filledRows(file.read(chunks.startOf(chunk), (int) chunks.sizeOf(chunk)), dialect);
            if (starts.size() >= left) {
                return chunks.startOf(chunk) + starts.get(starts.size() - left);
            }
            left -= starts.size();
        }
        throw TarnException.invalidArgument(
                file.name() + " has no footer of " + rows + " rows. Give --skip-footer a smaller number.");
    }

    private static List<Integer> filledRows(byte[] text, Dialect dialect) {
        FieldSplitter fields = new FieldSplitter(text, text.length, dialect);
        List<Integer> starts = new ArrayList<>();
        while (fields.hasMore()) {
            int start = fields.position();
            boolean filled = false;
            do {
                filled |= !fields.next() || BytesVector.lengthOf(fields.span()) > 0;
            } while (!fields.rowEnded());
            if (filled) {
                starts.add(start);
            }
        }
        return starts;
    }

    /** Refuses a last row that sums up the others, since every later sum would count them twice. */
    static void refuseTotals(TextFile file, CsvHeader header) {
        long from = Math.max(header.end(), file.sizeBytes() - TAIL_BYTES);
        byte[] tail = file.read(from, TAIL_BYTES);
        int end = tail.length;
        while (end > 0 && ((tail[end - 1] >= 0 && tail[end - 1] <= ' ') || Separators.isCandidate(tail[end - 1]))) {
            end--;
        }
        int start = LineEnd.USUAL.afterLast(tail, 0, end, tail.length);
        Sample last = new Sample(Arrays.copyOfRange(tail, start, tail.length), from + start, true);
        for (SampleRow row : start == 0 ? List.<SampleRow>of() : last.rows(header.dialect())) {
            String label = row.cells().stream()
                    .filter(cell -> !cell.isEmpty())
                    .findFirst()
                    .orElse("");
            if (row.filledCount() > 1 && sumsUp(row, label)) {
                throw TarnException.invalidData(
                        file.place(row.start()) + ": the last row starts with '" + label
                                + "', so it may sum up the others. Leave it out with --skip-footer 1, or keep it with --skip-footer 0.");
            }
        }
    }

    /** A name may start with such a word too, but its row would be whole. */
    private static boolean sumsUp(SampleRow row, String label) {
        String words = label.replace(":", "").toLowerCase(Locale.ROOT);
        return TOTALS.contains(words)
                || (row.filledCount() < row.cells().size()
                        && TOTALS.stream().anyMatch(total -> words.startsWith(total + " ")));
    }
}
