package io.tarn.testing;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Rows of Java objects, the plain form in which tests state and compare data. */
public final class Rows {
    private Rows() {}

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public static Batch batch(RowType type, List<? extends List<?>> rows) {
        BatchBuilder builder = new BatchBuilder(type);
        rows.forEach(row -> builder.addRow(RowKind.INSERT, row));
        return builder.build();
    }

    /** Reads to the end and closes the reader. */
    public static List<List<Object>> readAll(BatchReader reader) {
        try (reader) {
            return reader.toRows();
        }
    }

    /** The rows in a form whose {@code equals} compares binary values by content. */
    public static List<Object> comparable(Collection<? extends List<?>> rows) {
        return rows.stream().map(Rows::comparableValue).toList();
    }

    /** The comparable rows in an order that depends only on their values, even where two print alike. */
    public static List<Object> sorted(Collection<? extends List<?>> rows) {
        return comparable(rows).stream()
                .map(row -> Map.entry(row + "#" + row.hashCode(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    public static Object comparableValue(Object value) {
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Rows::comparableValue).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new TreeMap<>(Comparator.comparing(String::valueOf));
            map.forEach((key, entry) -> entries.put(comparableValue(key), comparableValue(entry)));
            return entries;
        }
        return value;
    }
}
