package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.Diff;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Changes;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A diff is the difference of two states, whatever files hold them. */
final class DiffModelTest {
    @TempDir
    Path warehouse;

    @ParameterizedTest
    @CsvSource({
        "p k, bucket=2",
        "p k, dynamic-bucket.target-row-num=5",
        "k, bucket=-1",
        "k, deletion-vectors.enabled=true",
        "p k, bucket=-2",
        "p k, bucket=1 deletion-vectors.enabled=true",
        "p k, bucket=1 changelog-producer=lookup",
        ", bucket=-1",
        ", bucket=2 bucket-key=k",
        ", deletion-vectors.enabled=true"
    })
    void anyTwoStatesOfARandomHistory(@Nullable String key, String options) {
        for (long seed : RandomHistory.seeds(key, options)) {
            RandomHistory history =
                    new RandomHistory(TableFixtures.catalog(warehouse.resolve("seed" + seed)), key, options, seed);
            Map<Long, List<List<Object>>> states = new TreeMap<>();
            for (char step : "wwdwrwowcd".toCharArray()) {
                switch (step) {
                    case 'c' -> history.compact();
                    case 'o' -> history.overwrite();
                    case 'd' -> history.delete();
                    case 'r' -> history.rescale();
                    default -> history.write();
                }
                states.put(Changelogs.latestId(history.table()), history.model().rows());
            }
            Table table = history.table();
            int[] keyColumns = table.schema().columns().indexesOf(table.schema().primaryKey());
            states.forEach((from, before) -> states.forEach((to, after) -> {
                if (Math.abs(from - to) <= 2 || history.random.nextInt(4) == 0) {
                    assertDiff(
                            Diff.between(table, from.toString(), to.toString()),
                            keyColumns,
                            before,
                            after,
                            from + " to " + to + "; " + history);
                }
            }));
        }
    }

    /** Several scatters deep: the old side alone is many times the whole budget. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsOfEveryTypeThatExceedTheMemory(boolean hasKey) {
        ObservedStorage storage = new ObservedStorage();
        RandomData data = new RandomData(7);
        RowType values = RandomData.allTypes();
        List<Field> fields = new ArrayList<>(List.of(Field.of("row_key", DataTypes.INT)));
        values.fields().forEach(field -> fields.add(Field.of(field.name(), field.type())));
        TableDefinition definition = TableDefinition.of(fields.toArray(Field[]::new));
        Table table = TableFixtures.catalog(warehouse)
                .createTable(
                        NAME,
                        hasKey
                                ? definition
                                        .withPrimaryKey("row_key")
                                        .withOption("dynamic-bucket.target-row-num", "100")
                                : definition);
        List<List<Object>> before = new ArrayList<>();
        List<List<Object>> after = new ArrayList<>();
        for (int key = 0; key < 300; key++) {
            List<Object> row = withKey(key, data.row(values));
            if (key % 7 != 0) {
                before.add(row);
            }
            if (key % 5 != 0) {
                after.add(key % 3 == 0 ? withKey(key, data.row(values)) : row);
            }
        }
        RowType type = table.schema().columns();
        table.write(Rows.batch(type, before.subList(0, 200)));
        table.write(Rows.batch(type, before.subList(200, before.size())));
        table.newCommit()
                .add(TableFixtures.prepare(table, Rows.batch(type, after)))
                .overwriteAll()
                .commit();

        Table cramped = TableFixtures.catalog(warehouse, storage, new MemoryBudget(64 << 10, 1))
                .table(NAME);
        assertDiff(Diff.between(cramped, "2", "3"), hasKey ? new int[] {0} : new int[0], before, after, "spilled");
        assertThat(storage.openFiles()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothStatesAreSeenThroughTheNewerColumns(boolean hasKey) {
        Catalog catalog = TableFixtures.catalog(warehouse);
        TableDefinition definition = TableDefinition.of(
                Field.of("k", DataTypes.INT), Field.of("v", DataTypes.INT), Field.of("gone", DataTypes.INT));
        insert(
                catalog.createTable(NAME, hasKey ? definition.withPrimaryKey("k") : definition),
                row(1, 10, 0),
                row(2, 20, 0),
                row(3, 30, 0));
        Table table = catalog.alterTable(
                NAME,
                SchemaChange.retypeColumn("v", DataTypes.BIGINT),
                SchemaChange.renameColumn("v", "w"),
                SchemaChange.dropColumn("gone"),
                SchemaChange.addColumn("gone", DataTypes.STRING));
        List<List<Object>> after = List.of(row(1, 10L, null), row(2, 20L, "x"), row(4, 40L, null));
        table.newCommit()
                .add(TableFixtures.prepare(table, Rows.batch(table.schema().columns(), after)))
                .overwriteAll()
                .commit();
        table = catalog.alterTable(NAME, SchemaChange.addColumn("later", DataTypes.INT));

        List<List<Object>> before = List.of(row(1, 10L, null), row(2, 20L, null), row(3, 30L, null));
        int[] key = hasKey ? new int[] {0} : new int[0];
        assertThat(Diff.between(table, "2", "1").outputType().names()).containsExactly("k", "w", "gone");
        assertDiff(Diff.between(table, "1", "2"), key, before, after, "forwards");
        assertDiff(Diff.between(table, "2", "1"), key, after, before, "backwards");
    }

    @Test
    void readsOnlyFilesThatDifferAndComparesColumnsThatAreNotSelected() {
        Table table = TableFixtures.catalog(warehouse).createTable(NAME, TableFixtures.keyValue("bucket", "1"));
        insert(table, row(1, "a"), row(2, "b"));
        insert(table, row(8, "a"), row(9, "b"));
        insert(table, row(8, "a"), row(9, "c"));

        Scan diff = Diff.between(table, "2", "3").select("k");
        assertThat(diff.plan()).singleElement().extracting(Split::fileCount).isEqualTo(3);
        assertThat(Changes.text(Changes.readAll(diff.read()))).isEqualTo("-U 9, +U 9");
        assertThat(Diff.between(table, "3", "3").plan()).isEmpty();
    }

    private static List<Object> withKey(int key, List<Object> values) {
        List<Object> row = new ArrayList<>(values);
        row.add(0, key);
        return row;
    }

    private static void assertDiff(
            Scan diff, int[] key, List<List<Object>> before, List<List<Object>> after, String place) {
        List<List<Object>> actual = Changes.readAll(
                BatchReader.concat(diff.plan(), split -> diff.read(TableFixtures.shipped(split, Split.class))));
        List<List<Object>> removed = minus(before, after);
        List<List<Object>> added = minus(after, before);
        Set<Object> changed = new HashSet<>(keysOf(removed, key));
        changed.retainAll(key.length == 0 ? Set.of() : keysOf(added, key));
        List<List<Object>> expected = new ArrayList<>();
        removed.forEach(row -> expected.add(
                Changelogs.withKind(changed.contains(keyOf(row, key)) ? RowKind.UPDATE_BEFORE : RowKind.DELETE, row)));
        added.forEach(row -> expected.add(
                Changelogs.withKind(changed.contains(keyOf(row, key)) ? RowKind.UPDATE_AFTER : RowKind.INSERT, row)));
        assertThat(Rows.sorted(actual)).as(place).isEqualTo(Rows.sorted(expected));
        for (int i = 0; i < actual.size(); i++) {
            if (actual.get(i).get(0) == RowKind.UPDATE_BEFORE) {
                List<Object> next = actual.get(i + 1);
                assertThat(next.get(0)).as(place).isEqualTo(RowKind.UPDATE_AFTER);
                assertThat(keyOf(next.subList(1, next.size()), key))
                        .as(place)
                        .isEqualTo(keyOf(actual.get(i).subList(1, next.size()), key));
            }
        }
    }

    /** Each copy of a row counts. */
    private static List<List<Object>> minus(List<List<Object>> rows, List<List<Object>> others) {
        List<Object> unused = new ArrayList<>(Rows.comparable(others));
        return rows.stream()
                .filter(row -> !unused.remove(Rows.comparableValue(row)))
                .toList();
    }

    private static List<Object> keysOf(List<List<Object>> rows, int[] key) {
        return rows.stream().map(row -> keyOf(row, key)).toList();
    }

    private static Object keyOf(List<Object> row, int[] key) {
        return Arrays.stream(key).mapToObj(row::get).toList();
    }
}
