package io.tarn.bench.data;

import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.time.LocalDate;

/** The rows whose DATE (in epoch days) or integer column lies between two values, inclusive. */
public record Range(String column, long low, long high) {
    public boolean contains(long value) {
        return value >= low && value <= high;
    }

    public Object lowValue(RowType table) {
        return value(table, low);
    }

    public Object highValue(RowType table) {
        return value(table, high);
    }

    private Object value(RowType table, long number) {
        return table.typeAt(table.indexOf(column)).kind() == TypeKind.DATE ? LocalDate.ofEpochDay(number) : number;
    }
}
