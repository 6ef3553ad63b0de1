package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.inference.Lookalikes;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.text.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A first row that may describe the columns, as {@code kg} does, rather than hold data: it has no number or date, though
 * the rows below it have.
 *
 * @param columns the names of those in which it has text above numbers or dates
 */
record CsvUnits(SampleRow row, List<String> columns) {
    static Optional<CsvUnits> find(List<String> names, List<SampleRow> rows) {
        if (rows.size() < 2 || rows.get(0).cells().stream().anyMatch(CsvUnits::isData)) {
            return Optional.empty();
        }
        SampleRow first = rows.get(0);
        List<SampleRow> below = rows.subList(1, rows.size());
        List<String> columns = IntStream.range(0, names.size())
                .filter(i -> first.isFilled(i) && isUnit(first.cells().get(i)) && holdsValues(below, i))
                .mapToObj(names::get)
                .toList();
        return columns.isEmpty() ? Optional.empty() : Optional.of(new CsvUnits(first, columns));
    }

    TarnException refusal(TextFile file) {
        return TarnException.invalidData(
                file.place(row.start()) + ", column " + columns.get(0)
                        + ": the first row has text above numbers or dates, so it may give units."
                        + " Leave it out with --skip-units 1, or keep it with --skip-units 0. If it is the header, use --skip-rows.");
    }

    private static boolean isData(String cell) {
        return ColumnEvidence.isValue(cell)
                || Notation.anyReads(cell.getBytes(UTF_8))
                || cell.matches("(?i)true|false");
    }

    private static boolean isUnit(String cell) {
        return !Lookalikes.meansMissing(cell) && !Lookalikes.resemblesValue(cell);
    }

    private static boolean holdsValues(List<SampleRow> rows, int column) {
        List<String> cells = rows.stream()
                .filter(row -> row.isFilled(column))
                .map(row -> row.cells().get(column))
                .filter(cell -> !Lookalikes.meansMissing(cell))
                .toList();
        return !cells.isEmpty()
                && cells.stream().map(cell -> cell.getBytes(UTF_8)).allMatch(Notation::anyReads);
    }
}
