package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.ByteSearch;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.ColumnEvidence;
import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the start of a file to load says about the rest.
 *
 * @param names those of the fields; empty for one that has neither name nor values
 * @param titleRows how many rows with text above the header were passed over unasked
 * @param end the position of the first row
 */
record CsvHeader(Dialect dialect, List<String> names, int titleRows, long end) {
    static final int MAX_COLUMNS = 10_000;

    private static final int SAMPLE_BYTES = 32 * 1024;
    private static final int MAX_SAMPLE_BYTES = 1 << 20;
    private static final int MAX_TITLE_ROWS = 20;
    private static final byte[] EXCEL_HINT = "sep=".getBytes(UTF_8);
    private static final String ADVICE =
            "Say how many lines stand above the header with --skip-rows, or name the columns with --header.";

    static CsvHeader read(TextFile file, CsvHints given) {
        byte[] sample = sampleOf(file);
        boolean whole = sample.length == file.sizeBytes();
        int from = Chunks.markLength(sample, sample.length);
        CsvHints hints = given;
        int hintEnd = from + EXCEL_HINT.length + 1;
        if (given.skipRows().isEmpty()
                && ByteSearch.startsWith(sample, from, sample.length, EXCEL_HINT)
                && LineEnd.USUAL.lengthAt(sample, hintEnd, sample.length) > 0) {
            hints = new CsvHints(
                    given.separator().or(() -> Optional.of(new String(sample, hintEnd - 1, 1, UTF_8))),
                    given.skipRows(),
                    given.skipFooter(),
                    given.header(),
                    given.notations(),
                    given.sniffer());
            from = hintEnd;
        }
        for (int line = 0; line < hints.skipRows().orElse(0) && from < sample.length; line++) {
            from = LineEnd.USUAL.find(sample, from, sample.length);
            from += LineEnd.USUAL.lengthAt(sample, from, sample.length);
        }
        Dialect dialect = Separators.find(sample, from, whole, hints, file.name());
        if (!hints.header().isEmpty()) {
            return new CsvHeader(dialect, distinct(file, from, hints.header()), 0, from);
        }
        List<SampleRow> rows = SampleRow.read(sample, from, whole, dialect).stream()
                .dropWhile(row -> row.filledCount() == 0)
                .toList();
        if (rows.isEmpty()) {
            throw whole
                    ? TarnException.invalidData(
                            file.name() + " is empty. A CSV file needs a first line that names its columns.")
                    : tooLarge(file, from);
        }
        boolean isKnown = hints.skipRows().isPresent();
        int index = isKnown ? 0 : afterTitles(rows);
        SampleRow header = rows.get(index);
        check(file, header, isKnown, index > 0);
        int titles = (int)
                rows.stream().limit(index).filter(row -> row.filledCount() > 0).count();
        return new CsvHeader(
                dialect.withSpaces(header.spaced()),
                namesOf(file, header, rows.subList(index, rows.size())),
                titles,
                header.end());
    }

    /** Small, unless the rows are long. It refuses what is plainly not UTF-8 text. */
    private static byte[] sampleOf(TextFile file) {
        byte[] sample = file.read(0, SAMPLE_BYTES);
        int lines = 0;
        for (int i = 0;
                i < sample.length && lines <= MAX_TITLE_ROWS;
                i = LineEnd.USUAL.find(sample, i + 1, sample.length)) {
            lines++;
        }
        for (int i = 0; i < Math.min(4, sample.length); i++) {
            if (sample[i] == 0 || sample[i] == (byte) 0xFF) {
                throw TarnException.invalidData(
                        file.name() + " is not UTF-8 text. If it is UTF-16, load it with --encoding UTF-16.");
            }
        }
        return lines > MAX_TITLE_ROWS ? sample : file.read(0, MAX_SAMPLE_BYTES);
    }

    /** A title fills at most half of the table's width. So a row that names most columns is never taken for one. */
    private static int afterTitles(List<SampleRow> rows) {
        int[] widths = rows.stream()
                .mapToInt(SampleRow::width)
                .filter(width -> width > 0)
                .sorted()
                .toArray();
        int width = widths[(widths.length - 1) / 2];
        for (int i = 0; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
            SampleRow row = rows.get(i);
            boolean isIndexHeader = width == 2 && !row.isFilled(0) && row.isFilled(1);
            if (2 * row.filledCount() > width || isIndexHeader || row.problem() != null) {
                return i;
            }
        }
        return 0;
    }

    private static void check(TextFile file, SampleRow header, boolean isKnown, boolean followsTitle) {
        List<String> cells = header.cells();
        if (header.problem() != null) {
            throw file.malformed(header.start(), String.valueOf(cells.size()), header.problem());
        }
        if (cells.size() > MAX_COLUMNS) {
            throw tooLarge(file, header.start());
        }
        // Years and dates do name columns, though hardly the first.
        int tested = isKnown ? 0 : followsTitle ? cells.size() : 1;
        for (int i = 0; i < tested; i++) {
            if (ColumnEvidence.isValue(cells.get(i))) {
                throw file.malformed(
                        header.start(),
                        String.valueOf(i + 1),
                        "'" + cells.get(i) + "' looks like a value, not like a column's name. " + ADVICE);
            }
        }
    }

    private static List<String> namesOf(TextFile file, SampleRow header, List<SampleRow> rows) {
        List<String> names = new ArrayList<>(header.cells());
        for (int i = 0; i < names.size(); i++) {
            int field = i;
            if (names.get(i).isEmpty() && rows.stream().anyMatch(row -> row.isFilled(field))) {
                if (i > 0) {
                    throw file.malformed(header.start(), String.valueOf(i + 1), "the column has no name. " + ADVICE);
                }
                // Data frames write their index first, without a name.
                names.set(0, "column1");
            }
        }
        return distinct(file, header.start(), names);
    }

    private static List<String> distinct(TextFile file, long position, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).isEmpty() && !seen.add(names.get(i))) {
                throw file.malformed(
                        position,
                        String.valueOf(i + 1),
                        "the name '" + names.get(i) + "' is used twice. Rename one of the columns.");
            }
        }
        return names;
    }

    private static TarnException tooLarge(TextFile file, long position) {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                file.place(position) + ": the header exceeds the limit of " + MAX_COLUMNS
                        + " columns or 1 MB. Check that this is a CSV file and that its quotes are closed, or split it by columns.");
    }
}
