package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.internal.words.Amounts;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Prints rows in aligned columns, a page at a time so that memory stays bounded. When a later page needs wider columns,
 * the header is printed again.
 */
final class TablePrinter implements RowPrinter {
    private static final String NULL = "NULL";
    private static final String SEPARATOR = " │ ";
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 4 << 20;
    /** A longer cell does not widen its column, or one such cell would pad every other row. */
    private static final int MAX_WIDTH = 200;
    /** Cutting a column further would leave too little to read. */
    private static final int MIN_CUT_WIDTH = 20;

    private final RowType type;
    private final PrintStream out;
    private final int terminalColumns;
    private final TextFormatter[] formatters;
    private final String[] header;
    private final int[] neededWidths;
    private final TextBuffer buffer = new TextBuffer();
    private final List<String[]> page = new ArrayList<>();
    private int[] widths = {};
    private long pageCharacters;
    private long rowCount;
    private boolean cut;

    /** @param terminalColumns the width to fit by cutting long text, or 0 to cut nothing */
    TablePrinter(RowType type, PrintStream out, int terminalColumns) {
        this.type = type;
        this.out = out;
        this.terminalColumns = terminalColumns;
        this.formatters = type.children().stream().map(TextFormatter::new).toArray(TextFormatter[]::new);
        this.header = type.names().stream().map(CellText::escape).toArray(String[]::new);
        this.neededWidths = new int[header.length];
        measure(header);
    }

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rowCount(); row++) {
            String[] cells = new String[header.length];
            for (int column = 0; column < cells.length; column++) {
                cells[column] = cell(column, batch.column(column), row);
            }
            measure(cells);
            page.add(cells);
            if (page.size() == PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
                printPage();
            }
        }
        rowCount += batch.rowCount();
    }

    @Override
    public void finish() {
        printPage();
        String rows = Amounts.count(rowCount, "row");
        out.print("(" + rows + (cut ? "; long values are cut, and whole with --format csv" : "") + ")\n\n");
    }

    private String cell(int column, Vector values, int row) {
        if (values.isNull(row)) {
            return NULL;
        }
        buffer.truncate(0);
        formatters[column].append(values, row, buffer);
        String text = CellText.escape(buffer.toString());
        return text.equals(NULL) ? "'NULL'" : text;
    }

    private void measure(String[] cells) {
        for (int i = 0; i < cells.length; i++) {
            neededWidths[i] = Math.max(neededWidths[i], Math.min(MAX_WIDTH, CellText.width(cells[i])));
            pageCharacters += cells[i].length();
        }
    }

    @Override
    public void printPage() {
        int[] fitted = fit();
        if (!Arrays.equals(fitted, widths)) {
            if (widths.length > 0) {
                out.print('\n');
            }
            widths = fitted;
            printRow(header);
            out.print(Arrays.stream(widths).mapToObj("─"::repeat).collect(Collectors.joining("─┼─", "", "\n")));
        }
        page.forEach(this::printRow);
        page.clear();
        pageCharacters = 0;
    }

    /** Narrows the widest columns of text until the rows fit the terminal. */
    private int[] fit() {
        int[] fitted = neededWidths.clone();
        for (int cap = MAX_WIDTH;
                terminalColumns > 0 && cap >= MIN_CUT_WIDTH && totalWidth(fitted) > terminalColumns;
                cap--) {
            for (int i = 0; i < fitted.length; i++) {
                fitted[i] = mayCut(i) ? Math.min(fitted[i], cap) : fitted[i];
            }
        }
        return fitted;
    }

    private static int totalWidth(int[] widths) {
        return Arrays.stream(widths).sum() + SEPARATOR.length() * (widths.length - 1);
    }

    private void printRow(String[] cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < cells.length; i++) {
            String text = cells[i];
            if (mayCut(i) && CellText.width(text) > widths[i]) {
                text = CellText.cut(text, widths[i]);
                cut = true;
            }
            String padding = " ".repeat(Math.max(0, widths[i] - CellText.width(text)));
            line.append(i == 0 ? "" : SEPARATOR).append(isNumber(i) ? padding : "");
            line.append(terminalColumns > 0 && text.equals(NULL) ? "\033[2mNULL\033[0m" : text);
            line.append(isNumber(i) || i == cells.length - 1 ? "" : padding);
        }
        out.writeBytes(line.append('\n').toString().getBytes(UTF_8));
    }

    private boolean mayCut(int column) {
        DataType columnType = type.typeAt(column);
        return terminalColumns > 0 && (columnType.layout() == Layout.BYTES || !(columnType instanceof ScalarType));
    }

    private boolean isNumber(int column) {
        TypeKind kind = type.typeAt(column).kind();
        return kind.isInteger() || kind.isFloatingPoint() || kind == TypeKind.DECIMAL;
    }
}
