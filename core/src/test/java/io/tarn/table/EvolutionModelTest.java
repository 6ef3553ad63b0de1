package io.tarn.table;

import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random changes of schema among writes, compactions and filtered reads, against rows kept as maps by field id. */
final class EvolutionModelTest {
    private static final List<DataType> TYPES = List.of(
            DataTypes.TINYINT,
            DataTypes.INT,
            DataTypes.BIGINT,
            DataTypes.decimal(6, 2),
            DataTypes.decimal(24, 3),
            DataTypes.DOUBLE,
            DataTypes.STRING);

    @TempDir
    Path warehouse;

    private RandomData data;
    private Catalog catalog;
    private Table table;
    private int names;
    private int retypes;

    /** Every scalar is a whole number, whatever its type, so a change of type that is let through changes nothing here. */
    private final Map<Integer, Map<Integer, Object>> model = new HashMap<>();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tarn.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableFollowsTheModel(long seed) {
        data = new RandomData(seed);
        catalog = TableFixtures.catalog(warehouse, new ObservedStorage(), new MemoryBudget(1 << 28, 2));
        TableDefinition definition = TableDefinition.of(
                Field.of("k", DataTypes.INT),
                Field.of("a", DataTypes.INT),
                Field.of("r", DataTypes.row(Field.of("x", DataTypes.INT), Field.of("y", DataTypes.BIGINT))),
                Field.of("l", DataTypes.array(DataTypes.row(Field.of("z", DataTypes.TINYINT)))));
        definition = definition.withOption("file.format", seed % 4 == 3 ? "avro" : "parquet");
        table = catalog.createTable(
                NAME,
                seed % 3 == 0
                        ? definition
                        : definition
                                .withPrimaryKey("k")
                                .withOption("deletion-vectors.enabled", String.valueOf(seed % 3 == 1)));
        for (int step = 0; step < 60; step++) {
            switch (data.random().nextInt(8)) {
                case 0 -> table.planCompaction().run();
                case 1, 2 -> write();
                default -> alter();
            }
            verify();
        }
        assertThat(retypes).isPositive();
    }

    private void write() {
        List<List<?>> rows = new ArrayList<>();
        RowType columns = table.schema().columns();
        for (int i = 0; i < 6; i++) {
            int key = table.schema().hasPrimaryKey() ? data.random().nextInt(20) : model.size();
            Map<Integer, Object> row = drawRow(columns);
            row.put(0, key);
            model.put(key, row);
            rows.add((List<?>) typed(columns, row));
        }
        table.write(Rows.batch(columns, rows));
    }

    private Map<Integer, Object> drawRow(RowType type) {
        Map<Integer, Object> row = new HashMap<>();
        type.fields().forEach(field -> row.put(field.id(), draw(field.type())));
        return row;
    }

    private Object draw(DataType type) {
        if (type.nullable() && data.random().nextInt(8) == 0) {
            return null;
        }
        if (type instanceof ArrayType array) {
            return Stream.generate(() -> draw(array.element()))
                    .limit(data.random().nextInt(3))
                    .toList();
        }
        int bound = type.kind() == TypeKind.TINYINT || data.random().nextInt(8) > 0 ? 100 : 9000;
        return type instanceof RowType row
                ? drawRow(row)
                : (Object) (data.random().nextInt(2 * bound) - bound);
    }

    /** A model value as the table must give it. Text is compared as the number that it spells. */
    private static Object typed(DataType type, Object value) {
        if (value instanceof Map<?, ?> row) {
            return ((RowType) type)
                    .fields().stream()
                            .map(field -> typed(field.type(), row.get(field.id())))
                            .toList();
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(element -> typed(type.children().get(0), element))
                    .toList();
        }
        return value != null && type.kind().isText() ? value.toString() : value;
    }

    private static Object numbers(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(EvolutionModelTest::numbers).toList();
        }
        return value == null ? null : (Object) new BigDecimal(value.toString()).intValueExact();
    }

    private void alter() {
        List<String> parent = new ArrayList<>();
        RowType row = table.schema().columns();
        Field field = data.oneOf(row.fields());
        if (!(field.type() instanceof ScalarType)) {
            boolean inArray = field.type() instanceof ArrayType;
            parent.addAll(inArray ? List.of(field.name(), "element") : List.of(field.name()));
            row = (RowType) (inArray ? field.type().children().get(0) : field.type());
            field = data.oneOf(row.fields());
        }
        List<String> path =
                Stream.concat(parent.stream(), Stream.of(field.name())).toList();
        // Few names, so that dropped and renamed ones come back.
        String name = "c" + names++ % 5;
        int choice = field.id() == 0 ? 0 : data.random().nextInt(9);
        if ((choice < 2 && row.find(name) >= 0) || (choice == 2 && row.size() == 1)) {
            return;
        }
        SchemaChange change = switch (choice) {
            case 0 -> new SchemaChange.Add(parent, Field.of(name, data.oneOf(TYPES)));
            case 1 -> new SchemaChange.Rename(path, name);
            case 2 -> new SchemaChange.Drop(path);
            case 3 -> new SchemaChange.Move(path, data.oneOf(row.names()));
            case 4 -> new SchemaChange.SetNullable(path, !field.type().nullable());
            default -> new SchemaChange.Retype(path, data.oneOf(TYPES));
        };
        try {
            table = catalog.alterTable(NAME, change);
            retypes += change instanceof SchemaChange.Retype ? 1 : 0;
        } catch (TarnException e) {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.INVALID_DATA);
        }
    }

    private void verify() {
        RowType columns = table.schema().columns();
        List<List<Object>> rows = TableFixtures.read(table);
        assertThat(rows.stream().map(EvolutionModelTest::numbers).toList())
                .containsExactlyInAnyOrderElementsOf(model.values().stream()
                        .map(row -> numbers(typed(columns, row)))
                        .toList());
        Predicate filter = new RandomPredicates(data, columns, rows).next();
        assertThat(TableFixtures.read(table, filter))
                .as("%s", filter)
                .containsExactlyInAnyOrderElementsOf(rows.stream()
                        .filter(row -> ThreeValuedLogic.holds(filter, columns, row))
                        .toList());
    }
}
