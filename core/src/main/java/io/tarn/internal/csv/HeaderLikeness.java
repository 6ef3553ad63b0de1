package io.tarn.internal.csv;

import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.inference.Lookalikes;
import java.util.List;

/** Whether a first row of text names the columns or is data, judged by how it differs from the rows below. */
enum HeaderLikeness {
    NAMES,
    UNCLEAR,
    VALUES;

    private static final String CAPITALS = "AA";
    private static final String CAPITALISED = "Aa";
    private static final String LOWER_CASE = "aa";

    /** Each column has a vote. */
    static HeaderLikeness of(SampleRow first, List<SampleRow> body) {
        int lead = 0;
        for (int column = 0; column < first.cells().size(); column++) {
            HeaderLikeness vote = ofColumn(first, body, column);
            lead += vote == NAMES ? 1 : vote == VALUES ? -1 : 0;
        }
        return lead > 0 || body.isEmpty() ? NAMES : lead == 0 ? UNCLEAR : VALUES;
    }

    static HeaderLikeness ofColumn(SampleRow first, List<SampleRow> body, int column) {
        List<String> below = body.stream()
                .filter(row -> row.isFilled(column))
                .map(row -> row.cells().get(column))
                .toList();
        String cell = first.cells().get(column);
        // Whether years and other numbers name columns is settled before.
        if (cell.isEmpty() || below.isEmpty() || ColumnEvidence.isValue(cell)) {
            return UNCLEAR;
        }
        if (below.stream().allMatch(value -> value.equals(cell) || ColumnEvidence.isValue(value))
                && below.stream().anyMatch(ColumnEvidence::isValue)) {
            return Lookalikes.meansMissing(cell) ? UNCLEAR : NAMES;
        }
        String shape = shapeOf(cell);
        long alike =
                below.stream().filter(value -> shapeOf(value).equals(shape)).count();
        boolean isWords = List.of(CAPITALS, CAPITALISED, LOWER_CASE).contains(shape);
        // Among values that are all different, as in a list of columns, one may well be "name".
        boolean recurs = below.contains(cell) && below.stream().distinct().count() < below.size();
        if (recurs || (!isWords && 2 * alike > below.size())) {
            return VALUES;
        }
        return alike == 0 ? NAMES : UNCLEAR;
    }

    /** Tells links, mail addresses, codes by their punctuation, and words by their letter case. */
    private static String shapeOf(String cell) {
        if (cell.contains("://")) {
            return "://";
        }
        if (cell.indexOf('@') > 0) {
            return "@";
        }
        if (cell.chars().anyMatch(Character::isDigit)) {
            boolean hasLetter = cell.chars().anyMatch(Character::isLetter);
            return (hasLetter ? "a9" : "9") + cell.replaceAll("[\\p{L}\\p{N}]", "");
        }
        if (!Character.isUpperCase(cell.charAt(0))) {
            return LOWER_CASE;
        }
        return cell.chars().anyMatch(Character::isLowerCase) ? CAPITALISED : CAPITALS;
    }
}
