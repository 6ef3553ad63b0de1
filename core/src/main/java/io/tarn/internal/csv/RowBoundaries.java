package io.tarn.internal.csv;

/** Finds where rows end by following quotes, without splitting fields. Text must start at the start of a row. */
final class RowBoundaries {
    private RowBoundaries() {}

    /** The position after the last whole row, or 0 if the text holds none. More text follows. */
    static int afterLastRow(byte[] text, int length, Dialect dialect) {
        // A carriage return at the very end may be half of a line end.
        int end = text[length - 1] == '\r' ? length - 1 : length;
        int boundary = 0;
        for (int position = 0; position < end; ) {
            int opening = openingQuote(text, position, end, dialect);
            for (int i = opening - 1; i >= position; i--) {
                if (ByteSearch.isLineEnd(text[i])) {
                    boundary = i + 1;
                    break;
                }
            }
            position = ByteSearch.closingQuote(text, opening + 1, end) + 1;
        }
        return boundary;
    }

    /** A quote within an unquoted field, as in {@code 5" disk}, is an ordinary character. */
    private static int openingQuote(byte[] text, int from, int end, Dialect dialect) {
        int position = ByteSearch.quote(text, from, end);
        while (position < end && !startsField(text, position, dialect)) {
            position = ByteSearch.quote(text, position + 1, end);
        }
        return position;
    }

    private static boolean startsField(byte[] text, int position, Dialect dialect) {
        int before = position - 1;
        while (dialect.spaced() && before >= 0 && text[before] == ' ') {
            before--;
        }
        return before < 0 || text[before] == dialect.separator() || ByteSearch.isLineEnd(text[before]);
    }
}
