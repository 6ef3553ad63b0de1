package io.tarn.testing.model;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a table should hold, as rows of values by field id, which no change of schema touches. */
public final class TableModel {
    private final Merging merging;

    /** The columns that the table began with, for callers that never alter it. */
    private final RowType columns;

    private final List<Integer> keyIds;
    private final List<Integer> partitionIds;
    private final Map<Object, Map<Integer, Object>> rows = new LinkedHashMap<>();

    /** For a table whose later row wins. */
    public TableModel(TableSchema schema) {
        this(schema.hasPrimaryKey() ? Merging.DEDUPLICATE : Merging.APPEND, schema, schema.primaryKey());
    }

    TableModel(Merging merging, TableSchema schema, List<String> key) {
        this(merging, schema.columns(), idsOf(schema, key), idsOf(schema, schema.partitionKeys()));
    }

    private TableModel(Merging merging, RowType columns, List<Integer> keyIds, List<Integer> partitionIds) {
        this.columns = columns;
        this.merging = merging;
        this.keyIds = keyIds;
        this.partitionIds = partitionIds;
    }

    private static List<Integer> idsOf(TableSchema schema, List<String> names) {
        return schema.columns().select(names).fields().stream().map(Field::id).toList();
    }

    TableModel copy() {
        TableModel copy = new TableModel(merging, columns, keyIds, partitionIds);
        copy.rows.putAll(rows);
        return copy;
    }

    public void apply(Batch batch) {
        for (int i = 0; i < batch.rowCount(); i++) {
            apply(batch.kind(i), batch.type(), batch.row(i));
        }
    }

    void apply(RowKind kind, RowType type, List<Object> values) {
        Map<Integer, Object> row = byId(type, values);
        Object key = merging == Merging.APPEND ? new Object() : project(row, keyIds);
        if (RowKind.retracts(kind.code())) {
            rows.remove(key);
        } else {
            rows.merge(key, row, merging::merge);
        }
    }

    /** The row with the key that these values have. */
    Optional<List<Object>> find(RowType type, List<Object> values) {
        return Optional.ofNullable(rows.get(project(byId(type, values), keyIds)))
                .map(row -> typed(type, row));
    }

    public void delete(Predicate condition) {
        delete(columns, condition);
    }

    void delete(RowType type, Predicate condition) {
        rows.values().removeIf(row -> ThreeValuedLogic.holds(condition, type, typed(type, row)));
    }

    void update(RowType type, Map<String, Object> values, Predicate condition) {
        rows.replaceAll((key, row) -> {
            Map<Integer, Object> changed = new HashMap<>(row);
            if (ThreeValuedLogic.holds(condition, type, typed(type, row))) {
                values.forEach((name, value) ->
                        changed.put(type.field(type.indexOf(name)).id(), value));
            }
            return changed;
        });
    }

    void clear() {
        rows.clear();
    }

    public void clearPartitionsOf(Batch batch) {
        Set<Object> written = batch.rows().stream()
                .map(row -> project(byId(batch.type(), row), partitionIds))
                .collect(Collectors.toSet());
        rows.values().removeIf(row -> partitionIds.isEmpty() || written.contains(project(row, partitionIds)));
    }

    public List<List<Object>> rows() {
        return rows(columns);
    }

    List<List<Object>> rows(RowType type) {
        return rows.values().stream().map(row -> typed(type, row)).toList();
    }

    public List<List<Object>> select(List<String> shown, Predicate condition) {
        return select(columns, columns.select(shown), condition);
    }

    List<List<Object>> select(RowType type, RowType shown, Predicate condition) {
        return rows.values().stream()
                .filter(row -> ThreeValuedLogic.holds(condition, type, typed(type, row)))
                .map(row -> typed(shown, row))
                .toList();
    }

    private static Map<Integer, Object> byId(RowType type, List<Object> values) {
        Map<Integer, Object> row = new HashMap<>();
        for (int i = 0; i < type.size(); i++) {
            row.put(type.field(i).id(), values.get(i));
        }
        return row;
    }

    private static Object project(Map<Integer, Object> row, List<Integer> ids) {
        return Rows.comparableValue(ids.stream().map(row::get).toList());
    }

    private static List<Object> typed(RowType type, Map<Integer, Object> row) {
        return type.fields().stream()
                .map(field -> typed(field.type(), row.get(field.id())))
                .toList();
    }

    /** An integer in the class that its column has now. */
    static Object typed(DataType type, Object value) {
        if (value instanceof Number number && type.kind() == TypeKind.BIGINT) {
            return number.longValue();
        }
        return value instanceof Long number ? (Object) Math.toIntExact(number) : value;
    }
}
