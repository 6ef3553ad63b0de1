package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** One table that several engines change, and a plain model of the rows that it must hold. */
final class SharedTable {
    private final TableName name;
    private final TableDefinition definition;
    private final RowType type;
    private final List<Engine> engines;
    private final RandomData data;
    private final Map<Object, List<Object>> model = new LinkedHashMap<>();
    private final Map<Integer, List<Object>> partitionValues = new HashMap<>();
    private final StringJoiner history;

    /** Has the first engine create the table. */
    SharedTable(TableName name, TableDefinition definition, long seed, Engine... engines) throws Exception {
        this(name, definition, seed, new RandomData(seed), engines);
    }

    SharedTable(TableName name, TableDefinition definition, long seed, RandomData data, Engine... engines)
            throws Exception {
        this.name = name;
        this.definition = definition;
        this.engines = List.of(engines);
        type = RowType.of(definition.columns().fields().stream()
                .map(field -> definition.primaryKey().contains(field.name())
                        ? field.withType(field.type().notNull())
                        : field)
                .toList());
        this.data = data;
        history = new StringJoiner(", ", "seed " + seed + ": ", "").add(engines[0] + " creates");
        for (int column : type.indexesOf(definition.partitionKeys())) {
            partitionValues.put(
                    column,
                    Stream.generate(() -> data.value(type.typeAt(column)))
                            .limit(2)
                            .toList());
        }
        engines[0].create(name, definition);
    }

    /** Each engine in turn adds, updates and deletes rows, compacts and overwrites; all must agree after each step. */
    void takeTurns(int rowsPerWrite) throws Exception {
        for (Engine engine : engines) {
            write(engine, rowsPerWrite);
            verify();
        }
        for (Engine engine : engines) {
            for (Engine writer : engines) {
                write(writer, rowsPerWrite);
            }
            verify();
            compact(engine);
            verify();
        }
        for (Engine engine : engines) {
            overwrite(engine, rowsPerWrite);
            write(engines.get((engines.indexOf(engine) + 1) % engines.size()), rowsPerWrite);
            verify();
        }
    }

    /** In a primary-key table about half of the changes hit a key that exists, and some of those delete it. */
    void write(Engine engine, int count) throws Exception {
        List<List<Object>> existing = List.copyOf(model.values());
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<Object> row = newRow();
            RowKind kind = RowKind.INSERT;
            if (!definition.primaryKey().isEmpty()
                    && !existing.isEmpty()
                    && data.random().nextBoolean()) {
                List<Object> old = data.oneOf(existing);
                Arrays.stream(type.indexesOf(definition.primaryKey())).forEach(key -> row.set(key, old.get(key)));
                kind = data.oneOf(List.of(RowKind.values()));
            }
            changes.add(new Change(kind, row));
        }
        history.add(engine + " writes");
        engine.write(name, changes);
        changes.forEach(this::apply);
    }

    void compact(Engine engine) throws Exception {
        history.add(engine + " compacts");
        engine.compact(name);
    }

    /** Replaces one partition. */
    void overwrite(Engine engine, int count) throws Exception {
        List<List<Object>> drawn = Stream.generate(this::newRow).limit(count).toList();
        Object partition = valuesOf(definition.partitionKeys(), drawn.get(0));
        List<List<Object>> rows = drawn.stream()
                .filter(row -> valuesOf(definition.partitionKeys(), row).equals(partition))
                .toList();
        history.add(engine + " overwrites");
        engine.overwrite(name, rows);
        model.values().removeIf(row -> valuesOf(definition.partitionKeys(), row).equals(partition));
        Change.inserts(rows).forEach(this::apply);
    }

    /** Every engine must read the model's rows: all, those with one key, and those that pass a random filter. */
    void verify() throws Exception {
        verify(Predicate.and());
        List<String> key = definition.primaryKey();
        if (!key.isEmpty()) {
            verify(Probes.lookup(type, key, someRow()));
        }
        verifyFilterOn(data.oneOf(scalarColumns()));
    }

    void verifyFiltersOnEveryColumn() throws Exception {
        for (String column : scalarColumns()) {
            verifyFilterOn(column);
        }
    }

    private void verifyFilterOn(String column) throws Exception {
        verify(Probes.on(data, column, someRow().get(type.indexOf(column))));
    }

    private void verify(Predicate filter) throws Exception {
        List<Object> expected = Rows.sorted(model.values().stream()
                .filter(row -> ThreeValuedLogic.holds(filter, type, row))
                .toList());
        for (Engine engine : engines) {
            if (!Probes.isUnderstoodBy(engine, filter)) {
                continue;
            }
            List<Object> actual = Rows.sorted(engine.read(name, filter));
            // Row by row, so that a failure shows one row rather than the table.
            String step = engine + " reads " + filter + " after " + history;
            assertThat(actual.size()).as(() -> step).isEqualTo(expected.size());
            for (int row = 0; row < actual.size(); row++) {
                assertThat(actual.get(row)).as(() -> step).isEqualTo(expected.get(row));
            }
        }
    }

    private List<String> scalarColumns() {
        return type.fields().stream()
                .filter(field -> field.type() instanceof ScalarType)
                .map(Field::name)
                .toList();
    }

    private List<Object> someRow() {
        return model.isEmpty() ? newRow() : data.oneOf(List.copyOf(model.values()));
    }

    private List<Object> newRow() {
        List<Object> row = data.row(type);
        partitionValues.forEach((column, values) -> row.set(column, data.oneOf(values)));
        return row;
    }

    private void apply(Change change) {
        Object key = definition.primaryKey().isEmpty() ? new Object() : valuesOf(definition.primaryKey(), change.row());
        if (RowKind.retracts(change.kind().code())) {
            model.remove(key);
        } else {
            model.put(key, change.row());
        }
    }

    private Object valuesOf(List<String> columns, List<Object> row) {
        return Rows.comparableValue(
                Arrays.stream(type.indexesOf(columns)).mapToObj(row::get).toList());
    }
}
