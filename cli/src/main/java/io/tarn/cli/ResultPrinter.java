package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.sql.SqlOutput;
import io.tarn.sql.engine.Columns;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;

/** Prints results on standard output, and messages and the progress of a long statement on standard error. */
final class ResultPrinter implements SqlOutput, AutoCloseable {
    enum Format {
        TABLE,
        CSV,
        JSONL
    }

    private final Console console;
    private final Format format;
    private final int terminalColumns;
    private final StatementProgress progress;

    /** @param terminalColumns the width of the terminal at standard output, or 0 if there is none */
    ResultPrinter(Console console, Format format, int terminalColumns) {
        this.console = console;
        this.format = format;
        this.terminalColumns = terminalColumns;
        this.progress = new StatementProgress(console.progress("Reading"));
    }

    /** Prints the one result of a command, uncut. */
    static void print(Console console, Format format, RowType type, BatchReader rows) {
        try (ResultPrinter printer = new ResultPrinter(console, format, 0)) {
            printer.rows(Columns.of(type), rows);
        }
    }

    @Override
    public void rows(Columns columns, BatchReader rows) {
        // Nothing is printed for a query that fails before its first rows.
        Batch first = rows.next();
        if (terminalColumns > 0) {
            progress.close();
        }
        RowPrinter printer = RowPrinter.open(format, columns, console.out(), terminalColumns);
        for (Batch batch = first; batch != null; batch = rows.next()) {
            printer.add(batch);
        }
        printer.finish();
        console.out().flush();
    }

    @Override
    public void document(String title, String text) {
        if (format == Format.TABLE) {
            text.lines().map(CellText::escape).forEach(console.out()::println);
            console.out().flush();
        } else {
            rows(new BatchBuilder(RowType.of(Field.of(title, DataTypes.STRING)))
                    .add(text)
                    .build());
        }
    }

    @Override
    public void message(String message) {
        progress.close();
        console.err().println(CellText.escape(message));
    }

    @Override
    public void statementStarts() {
        progress.restart();
    }

    @Override
    public void planned(long rows) {
        progress.expect(rows);
    }

    @Override
    public void read(long rows) {
        progress.advance(rows);
    }

    @Override
    public void close() {
        progress.close();
    }
}
