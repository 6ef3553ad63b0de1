package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.internal.csv.CsvWriter;
import io.tarn.internal.system.AuditLog;
import io.tarn.sql.engine.Columns;
import io.tarn.types.RowType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints changes as they come, each with its kind first. */
final class ChangePrinter {
    private final Console console;
    private final RowType type;
    private final Consumer<Batch> sink;
    private final @Nullable TablePrinter table;

    ChangePrinter(Console console, ResultPrinter.Format format, RowType columns) {
        this.console = console;
        type = AuditLog.typeOf(columns);
        table = format == ResultPrinter.Format.TABLE ? new TablePrinter(type, console.out(), 0) : null;
        if (table != null) {
            sink = table::add;
        } else if (format == ResultPrinter.Format.CSV) {
            CsvWriter csv = new CsvWriter(type, console.out());
            csv.writeHeader();
            sink = csv::write;
        } else {
            sink = new JsonLinesPrinter(Columns.of(type), console.out())::add;
        }
    }

    void add(Batch changes) {
        sink.accept(AuditLog.spell(type, changes));
    }

    /** Hands on everything so far. */
    void flush() {
        if (table != null) {
            table.printPage();
        }
        console.out().flush();
    }
}
