package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.internal.system.AuditLog;
import io.tarn.sql.engine.Columns;
import io.tarn.types.RowType;

/** Prints changes as they come, each with its kind first. */
final class ChangePrinter {
    private final Console console;
    private final RowType type;
    private final RowPrinter rows;

    ChangePrinter(Console console, ResultPrinter.Format format, RowType columns) {
        this.console = console;
        type = AuditLog.typeOf(columns);
        rows = RowPrinter.open(format, Columns.of(type), console.out(), 0);
    }

    void add(Batch changes) {
        rows.add(AuditLog.spell(type, changes));
    }

    /** Hands on everything so far. */
    void flush() {
        rows.printPage();
        console.out().flush();
    }
}
