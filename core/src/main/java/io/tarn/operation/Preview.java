package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.textform.TextForm;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a scan, as text for people. It is small and quick, however large the table or its values.
 *
 * @param rows a null stays null, and a long value is cut
 * @param isComplete whether the scan has no other rows
 */
public record Preview(RowType columns, List<List<@Nullable String>> rows, boolean isComplete) {
    private static final int MAX_CELL_CHARACTERS = 1000;
    private static final int MAX_CHARACTERS = 1_000_000;

    /** The first rows of a scan. After {@code patience} no further split is begun, since a filter may leave few rows among many */
    public static Preview of(Scan scan, int maxRows, Duration patience) {
        long startNanos = System.nanoTime();
        RowType columns = scan.outputType();
        List<List<@Nullable String>> rows = new ArrayList<>();
        long characters = 0;
        for (Iterator<Split> splits = scan.plan().iterator(); splits.hasNext(); ) {
            try (BatchReader reader = scan.read(splits.next())) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.rowCount(); row++) {
                        if (rows.size() == maxRows || characters > MAX_CHARACTERS) {
                            return new Preview(columns, rows, false);
                        }
                        List<@Nullable String> cells = cells(batch, row);
                        characters += cells.stream()
                                .mapToInt(cell -> cell == null ? 1 : cell.length())
                                .sum();
                        rows.add(cells);
                    }
                }
            }
            if (splits.hasNext() && System.nanoTime() - startNanos >= patience.toNanos()) {
                return new Preview(columns, rows, false);
            }
        }
        return new Preview(columns, rows, true);
    }

    private static List<@Nullable String> cells(Batch batch, int row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int column = 0; column < batch.type().size(); column++) {
            Vector values = batch.columns().get(column);
            cells.add(
                    values.isNull(row)
                            ? null
                            : TextForm.shortened(batch.type().typeAt(column), values, row, MAX_CELL_CHARACTERS));
        }
        return cells;
    }
}
