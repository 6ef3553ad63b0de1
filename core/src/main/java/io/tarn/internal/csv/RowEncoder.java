package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.text.LineEnd;
import io.tarn.internal.text.TextWriter;
import io.tarn.internal.textform.ByteSearch;
import io.tarn.internal.textform.Spelling;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;

/** Turns rows into CSV text, with quotes only where a reader needs them. */
final class RowEncoder implements TextWriter.Encoder {
    /** Text that must not be written as it is. */
    enum Guard {
        NONE,
        /** A value with a line break is refused. */
        LINE_BREAKS,
        /** Text that a spreadsheet would run gets an apostrophe in front. */
        FORMULAS
    }

    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final RowType type;
    private final Dialect dialect;
    private final Guard guard;
    private final byte[] separator;
    private final byte[] nullText;
    private final TextFormatter[] formatters;
    private final boolean[] isFreeText;

    /** Whether even a number or a date can hold a mark or be the text for NULL. */
    private final boolean checksAll;

    RowEncoder(RowType type, Dialect dialect, Spelling spelling, String nullText, Guard guard) {
        this.type = type;
        this.dialect = dialect;
        this.guard = guard;
        this.separator = dialect.separatorBytes();
        this.nullText = nullText.getBytes(UTF_8);
        this.formatters = new TextFormatter[type.size()];
        this.isFreeText = new boolean[type.size()];
        for (int i = 0; i < formatters.length; i++) {
            formatters[i] = new TextFormatter(type.typeAt(i), spelling);
            isFreeText[i] = type.typeAt(i).layout() == Layout.BYTES || !(type.typeAt(i) instanceof ScalarType);
        }
        this.checksAll = !nullText.isEmpty()
                || !dialect.lineEnd().isUsual()
                || !Separators.isCandidate(separator[0])
                || dialect.quote() != '"'
                || (dialect.escape() != '"' && dialect.escape() != '\\');
    }

    TextBuffer header() {
        TextBuffer text = new TextBuffer();
        for (int column = 0; column < type.size(); column++) {
            String name = type.field(column).name();
            int start = text.size();
            text.append(name);
            protect(column, text, start, holdsOtherSeparator(text, start) || !name.equals(name.strip()));
            endField(column, text);
        }
        return text;
    }

    @Override
    public void appendRow(Vector[] columns, int row, TextBuffer text) {
        for (int column = 0; column < columns.length; column++) {
            int start = text.size();
            if (columns[column].isNull(row)) {
                text.append(nullText, 0, nullText.length);
            } else {
                formatters[column].append(columns[column], row, text);
                if (isFreeText[column] || checksAll) {
                    protect(column, text, start, columns.length == 1 && holdsOtherSeparator(text, start));
                }
            }
            endField(column, text);
        }
    }

    private void endField(int column, TextBuffer text) {
        if (column == formatters.length - 1) {
            dialect.lineEnd().appendTo(text);
        } else if (separator.length == 1) {
            text.append((char) separator[0]);
        } else {
            text.append(separator, 0, separator.length);
        }
    }

    private void protect(int column, TextBuffer text, int start, boolean alwaysQuoted) {
        boolean formula = guard == Guard.FORMULAS && isFormula(text, start);
        // A spreadsheet may split at the separator of its own country.
        if (formula
                || alwaysQuoted
                || needsQuotes(text, start)
                || (guard == Guard.FORMULAS && holdsOtherSeparator(text, start))) {
            if (guard == Guard.LINE_BREAKS && dialect.lineEnd().find(text.bytes(), start, text.size()) < text.size()) {
                throw TarnException.invalidData(
                        "Cannot write " + TextForm.quote(text.bytes(), start, text.size()) + " to the column "
                                + type.field(column).name()
                                + ": Paimon misreads CSV with a line break in a value. Remove it, or set the option tarn.csv.multiline=true.");
            }
            quote(text, start, formula);
        }
    }

    private static boolean isFormula(TextBuffer text, int start) {
        int first = start;
        while (first < text.size() && text.bytes()[first] == ' ') {
            first++;
        }
        return first < text.size() && FORMULA_STARTS.indexOf(text.bytes()[first]) >= 0;
    }

    private boolean needsQuotes(TextBuffer text, int start) {
        byte[] bytes = text.bytes();
        int end = text.size();
        LineEnd lineEnd = dialect.lineEnd();
        return start == end
                || bytes[start] == ' '
                || bytes[end - 1] == ' '
                || (bytes[start] < 0 && ByteSearch.startsWith(bytes, start, end, BYTE_ORDER_MARK))
                || ByteSearch.find(
                                bytes, start, end, separator[0], dialect.quote(), lineEnd.start(), lineEnd.otherStart())
                        < end
                || ByteSearch.find(bytes, start, end, dialect.escape(), (byte) '\n') < end
                || (end - start == nullText.length && ByteSearch.startsWith(bytes, start, end, nullText));
    }

    /** Readers find the separator from the header, or from the rows if there is one column. */
    private static boolean holdsOtherSeparator(TextBuffer text, int start) {
        boolean found = false;
        for (int i = start; i < text.size(); i++) {
            found |= Separators.isCandidate(text.bytes()[i]);
        }
        return found;
    }

    private void quote(TextBuffer text, int start, boolean formula) {
        byte[] field = text.cut(start);
        text.append((char) dialect.quote());
        if (formula) {
            text.append('\'');
        }
        int copied = 0;
        for (int i = ByteSearch.find(field, 0, field.length, dialect.quote(), dialect.escape());
                i < field.length;
                i = ByteSearch.find(field, i + 1, field.length, dialect.quote(), dialect.escape())) {
            text.append(field, copied, i - copied);
            text.append((char) dialect.escape());
            copied = i;
        }
        text.append(field, copied, field.length - copied);
        text.append((char) dialect.quote());
    }
}
