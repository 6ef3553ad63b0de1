package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.textform.ByteSearch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the start of a file to load says about the rest.
 *
 * @param names those of the fields; empty for one that has neither name nor values
 * @param titleRows how many rows with text above the header were passed over unasked
 * @param end the position of the first row
 * @param units the first row, if it may be no data and the user has not said
 * @param quoted whether the first line has all its text in quotes
 * @param mayBeData whether nothing shows that the first line is a header, and the user has not said
 */
record CsvHeader(
        Dialect dialect,
        List<String> names,
        int titleRows,
        long end,
        Optional<CsvUnits> units,
        boolean quoted,
        boolean mayBeData) {
    static final int MAX_COLUMNS = 10_000;

    private static final int OPENING_BYTES = 16;
    private static final int MAX_TITLE_ROWS = 20;
    private static final byte[] EXCEL_HINT = "sep=".getBytes(UTF_8);
    private static final String ADVICE =
            "Say how many lines stand above the header with --skip-rows, 0 if none, or name the columns with --header.";

    static CsvHeader read(TextFile file, CsvHints hints) {
        byte[] opening = file.read(0, OPENING_BYTES);
        requireUtf8(file, opening);
        int start = Chunks.markLength(opening, opening.length);
        int hintEnd = start + EXCEL_HINT.length + 1;
        int lineEnd = LineEnd.USUAL.lengthAt(opening, hintEnd, opening.length);
        if (hints.skipRows().isEmpty()
                && lineEnd > 0
                && ByteSearch.startsWith(opening, start, opening.length, EXCEL_HINT)) {
            return read(file, hintEnd + lineEnd, hints.orSeparator(new String(opening, hintEnd - 1, 1, UTF_8)));
        }
        return read(file, hints.skipRows().map(file::afterLines).orElse((long) start), hints);
    }

    private static CsvHeader read(TextFile file, long from, CsvHints hints) {
        Sample sample = Sample.of(file, from, MAX_TITLE_ROWS);
        Dialect dialect = Separators.find(file, sample, hints);
        if (!hints.header().isEmpty()) {
            List<SampleRow> body = sample.rows(dialect);
            boolean quoted = !body.isEmpty() && body.get(0).quoted();
            return new CsvHeader(
                            dialect, distinct(file, from, hints.header()), 0, from, Optional.empty(), quoted, false)
                    .above(file, body, hints);
        }
        List<SampleRow> rows = sample.rows(dialect).stream()
                .dropWhile(row -> row.filledCount() == 0)
                .toList();
        if (rows.isEmpty()) {
            throw sample.endsFile()
                    ? TarnException.invalidData(
                            file.name() + " is empty. A CSV file needs a first line that names its columns.")
                    : tooLarge(file, from);
        }
        boolean isKnown = hints.skipRows().isPresent();
        int index = isKnown ? 0 : afterTitles(rows);
        SampleRow header = rows.get(index);
        List<SampleRow> body = rows.subList(index + 1, rows.size());
        check(file, header, body, isKnown, index > 0);
        HeaderLikeness likeness = isKnown ? HeaderLikeness.NAMES : HeaderLikeness.of(header, body);
        for (int i = 0; likeness == HeaderLikeness.VALUES && i < header.cells().size(); i++) {
            if (HeaderLikeness.ofColumn(header, body, i) == HeaderLikeness.VALUES) {
                throw noName(file, header, i);
            }
        }
        int titles = (int)
                rows.stream().limit(index).filter(row -> row.filledCount() > 0).count();
        return new CsvHeader(
                        dialect.withSpaces(header.spaced()
                                || (header.quoted() && body.stream().anyMatch(SampleRow::padded))),
                        namesOf(file, header, body),
                        titles,
                        header.end(),
                        Optional.empty(),
                        header.quoted(),
                        likeness == HeaderLikeness.UNCLEAR)
                .above(file, body, hints);
    }

    /** Passes over the rows of units that the user names, or else looks for one. */
    private CsvHeader above(TextFile file, List<SampleRow> body, CsvHints hints) {
        int skipped = hints.skipUnits().orElse(0);
        if (skipped > body.size()) {
            throw TarnException.invalidArgument(
                    file.name() + " has no " + skipped + " rows of units. Give --skip-units a smaller number.");
        }
        return new CsvHeader(
                dialect,
                names,
                titleRows,
                skipped == 0 ? end : body.get(skipped - 1).end(),
                hints.skipUnits().isEmpty() ? CsvUnits.find(names, body) : Optional.empty(),
                quoted,
                mayBeData);
    }

    /** Refuses what is plainly not UTF-8 text. */
    private static void requireUtf8(TextFile file, byte[] opening) {
        for (int i = 0; i < Math.min(4, opening.length); i++) {
            if (opening[i] == 0 || opening[i] == (byte) 0xFF) {
                throw TarnException.invalidData(
                        file.name() + " is not UTF-8 text. If it is UTF-16, load it with --encoding UTF-16.");
            }
        }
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

    private static void check(
            TextFile file, SampleRow header, List<SampleRow> body, boolean isKnown, boolean followsTitle) {
        List<String> cells = header.cells();
        if (header.problem() != null) {
            throw file.malformed(header.start(), String.valueOf(cells.size()), header.problem());
        }
        if (cells.size() > MAX_COLUMNS) {
            throw tooLarge(file, header.start());
        }
        for (int i = 0; !isKnown && i < cells.size(); i++) {
            // Years and dates do name columns, though hardly the first.
            if ((i == 0 || followsTitle) ? ColumnEvidence.isValue(cells.get(i)) : resemblesBody(header, body, i)) {
                throw noName(file, header, i);
            }
        }
    }

    private static TarnException noName(TextFile file, SampleRow header, int column) {
        return file.malformed(
                header.start(),
                String.valueOf(column + 1),
                "'" + header.cells().get(column) + "' looks like a value, not like a column's name. " + ADVICE);
    }

    /** Whether a name is a value like those below it. Data frames leave the first name out, and number the others. */
    private static boolean resemblesBody(SampleRow header, List<SampleRow> body, int column) {
        String name = header.cells().get(column);
        if (!header.isFilled(0) || !Notation.anyReads(name.getBytes(UTF_8)) || name.matches("(1[89]|2[01])\\d\\d")) {
            return false;
        }
        return body.stream()
                .filter(row -> row.isFilled(column))
                .anyMatch(row -> Stream.of(Notation.values())
                        .anyMatch(notation -> notation.reads(name.getBytes(UTF_8))
                                && notation.reads(row.cells().get(column).getBytes(UTF_8))));
    }

    private static List<String> namesOf(TextFile file, SampleRow header, List<SampleRow> rows) {
        List<String> names = new ArrayList<>(header.cells());
        names.replaceAll(String::strip);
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
