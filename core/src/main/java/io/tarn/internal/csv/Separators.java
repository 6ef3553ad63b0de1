package io.tarn.internal.csv;

import io.tarn.error.TarnException;
import io.tarn.internal.text.TextFile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds a file's dialect. A clean file shows it at once; any other goes to the sniffer, which is slow to start. */
final class Separators {
    private static final String CANDIDATES = ",;\t|";

    private Separators() {}

    static boolean isCandidate(byte value) {
        return CANDIDATES.indexOf(value) >= 0;
    }

    /** Where nothing fits, this gives the likeliest, so that reading fails at the row that does not. */
    static Dialect find(TextFile file, Sample sample, CsvHints hints) {
        List<String> separators = hints.separator().map(List::of).orElse(List.of(CANDIDATES.split("")));
        List<Shape> shapes = separators.stream()
                .map(separator -> Shape.of(sample, Dialect.separatedBy(separator)))
                .toList();
        List<Shape> fitting = shapes.stream().filter(Shape::isRectangular).toList();
        if (fitting.size() > 1) {
            throw TarnException.invalidData(file.place(sample.position()) + ": the separator could be "
                    + fitting.get(0).dialect.describeSeparator() + " or "
                    + fitting.get(1).dialect.describeSeparator() + ". Say which with --separator.");
        }
        boolean singleQuoted = sample.text().length > 0 && sample.text()[0] == '\'';
        Shape likeliest =
                fitting.isEmpty() ? Collections.max(shapes, Comparator.comparingInt(Shape::score)) : fitting.get(0);
        if (!singleQuoted && (!fitting.isEmpty() || likeliest.score() == 0)) {
            return likeliest.dialect;
        }
        return hints.sniffer()
                .sniff(sample.text())
                .filter(dialect -> separators.contains(dialect.separator()) && (dialect.quote() == '"' || singleQuoted))
                .map(dialect -> Shape.of(sample, dialect))
                .filter(shape -> shape.score() >= likeliest.score())
                .orElse(likeliest)
                .dialect;
    }

    private record Shape(Dialect dialect, List<SampleRow> rows) {
        static Shape of(Sample sample, Dialect dialect) {
            return new Shape(dialect, sample.rows(dialect));
        }

        boolean isRectangular() {
            int fields = rows.isEmpty() ? 0 : rows.get(0).cells().size();
            return fields > 1
                    && rows.stream()
                            .allMatch(
                                    row -> row.problem() == null && row.cells().size() == fields);
        }

        /** Counts the rows that it splits, and a header as half of one. */
        int score() {
            int score = 0;
            for (int i = 0; i < rows.size(); i++) {
                score += rows.get(i).cells().size() > 1 && rows.get(i).problem() == null ? (i == 0 ? 3 : 2) : 0;
            }
            return score;
        }
    }
}
