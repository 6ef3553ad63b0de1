package io.tarn.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.testing.Rows;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a table should hold, as a map of rows, with SQL's conditions evaluated one row at a time. */
final class TableModel {
    private final TableSchema schema;
    private final Map<Object, List<Object>> rows = new LinkedHashMap<>();

    TableModel(TableSchema schema) {
        this.schema = schema;
    }

    void apply(Batch batch) {
        for (int i = 0; i < batch.rowCount(); i++) {
            List<Object> row = batch.row(i);
            Object key =
                    schema.hasPrimaryKey() ? Rows.comparableValue(project(row, schema.primaryKey())) : new Object();
            if (batch.kind(i) == RowKind.DELETE || batch.kind(i) == RowKind.UPDATE_BEFORE) {
                rows.remove(key);
            } else {
                rows.put(key, row);
            }
        }
    }

    void delete(Predicate predicate) {
        rows.values().removeIf(row -> evaluate(predicate, row) == Truth.TRUE);
    }

    void clear() {
        rows.clear();
    }

    void clearPartitionsOf(Batch batch) {
        List<String> keys = schema.partitionKeys();
        Set<List<Object>> written =
                batch.rows().stream().map(row -> project(row, keys)).collect(Collectors.toSet());
        rows.values().removeIf(row -> keys.isEmpty() || written.contains(project(row, keys)));
    }

    List<List<Object>> rows() {
        return List.copyOf(rows.values());
    }

    List<List<Object>> select(List<String> columns, Predicate predicate) {
        return rows.values().stream()
                .filter(row -> evaluate(predicate, row) == Truth.TRUE)
                .map(row -> project(row, columns))
                .toList();
    }

    private List<Object> project(List<Object> row, List<String> columns) {
        return columns.stream()
                .map(name -> row.get(schema.columns().indexOf(name)))
                .toList();
    }

    /** In this order, AND is the minimum and OR the maximum. */
    private enum Truth {
        FALSE,
        UNKNOWN,
        TRUE;

        static Truth of(boolean value) {
            return value ? TRUE : FALSE;
        }
    }

    private Truth evaluate(Predicate predicate, List<Object> row) {
        if (predicate instanceof Predicate.And and) {
            return and.operands().stream()
                    .map(part -> evaluate(part, row))
                    .min(Truth::compareTo)
                    .orElse(Truth.TRUE);
        }
        if (predicate instanceof Predicate.Or or) {
            return or.operands().stream()
                    .map(part -> evaluate(part, row))
                    .max(Truth::compareTo)
                    .orElse(Truth.FALSE);
        }
        if (predicate instanceof Predicate.Not not) {
            Truth operand = evaluate(not.operand(), row);
            return operand == Truth.UNKNOWN ? operand : Truth.of(operand == Truth.FALSE);
        }
        if (predicate instanceof Predicate.In in) {
            return evaluate(
                    new Predicate.Or(in.literals().stream()
                            .map(value -> Predicate.equal(in.column(), value))
                            .toList()),
                    row);
        }
        if (predicate instanceof Predicate.IsNull isNull) {
            return Truth.of(row.get(schema.columns().indexOf(isNull.column())) == null);
        }
        Predicate.Comparison comparison = (Predicate.Comparison) predicate;
        Object value = row.get(schema.columns().indexOf(comparison.column()));
        if (value == null || comparison.literal() == null) {
            return Truth.UNKNOWN;
        }
        int order = compare(value, comparison.literal());
        return Truth.of(
                switch (comparison.operator()) {
                    case EQUAL -> order == 0;
                    case NOT_EQUAL -> order != 0;
                    case LESS -> order < 0;
                    case LESS_OR_EQUAL -> order <= 0;
                    case GREATER -> order > 0;
                    case GREATER_OR_EQUAL -> order >= 0;
                });
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object a, Object b) {
        if (a instanceof String text) {
            return compare(text.getBytes(UTF_8), ((String) b).getBytes(UTF_8));
        }
        if (a instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) b);
        }
        if (a instanceof Double || a instanceof Float) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(((Number) a).doubleValue() + 0.0, ((Number) b).doubleValue() + 0.0);
        }
        return ((Comparable<Object>) a).compareTo(b);
    }
}
