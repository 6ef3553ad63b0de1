package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.liveFiles;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.LocalStorage;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class WriterTest {
    @TempDir
    Path warehouse;

    private Table create(TableDefinition definition) {
        return catalog(warehouse).createTable(NAME, definition);
    }

    static Stream<List<Object>> misfits() {
        return Stream.of(
                row(DataTypes.INT.notNull(), 1, null, "holds a null"),
                row(DataTypes.varchar(2), "中😀", "abc", "too large for VARCHAR(2)"),
                row(DataTypes.array(DataTypes.INT.notNull()), List.of(1, 2), row(3, null), "holds a null"),
                row(
                        DataTypes.map(DataTypes.STRING, DataTypes.INT),
                        Map.of(),
                        Collections.singletonMap(null, 1),
                        "holds a null"),
                row(
                        DataTypes.row(Field.of("a", DataTypes.INT.notNull())),
                        null,
                        Collections.singletonList(null),
                        "holds a null"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void refusesAValueThatBreaksItsTypeAndNamesTheRow(List<Object> example) {
        Table table = create(TableDefinition.of(Field.of("c", (DataType) example.get(0))));
        Batch good = batch(table, row(example.get(1)));
        assertThatThrownBy(() -> table.write(good, batch(table, row(example.get(1)), row(example.get(2)))))
                .hasMessageStartingWith("Cannot write row 3 to default.t: column c")
                .hasMessageContaining((String) example.get(3));
        assertThat(filesIn(warehouse)).containsExactly("default.db/t/schema/schema-0");
    }

    @Test
    void refusesRawNumbersBeyondTheirPrecision() {
        Table table = create(TableDefinition.of(Field.of("c", DataTypes.decimal(5, 2))));
        Batch batch =
                new Batch(table.schema().columns(), 2, List.of(new LongVector(2, new long[] {99_999, 100_000}, null)));
        assertThatThrownBy(() -> table.write(batch))
                .hasMessageContaining("row 2")
                .hasMessageContaining("DECIMAL(5, 2)");
    }

    @Test
    void refusesOtherColumnsAndDeletesWithoutAKeyAndIsThenUnusable() {
        Table table = create(TableDefinition.of(keyValue().columns()));
        assertThatThrownBy(() -> table.write(batch(table, row(1, "a")).select(new int[] {1, 0})))
                .hasMessageContaining("the table's own columns");
        try (TableWriter writer = table.newWriter()) {
            writer.write(batch(table, row(1, "a")));
            assertThatThrownBy(() -> writer.write(batch(table, row(1, "a")).withKind(RowKind.DELETE)))
                    .hasMessageContaining("needs a primary key");
            assertThatThrownBy(writer::prepareCommit).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void manySpillsAndAnIndexBeyondTheHeapStillGiveOneRunOfTheNewestRows() {
        Table table = catalog(warehouse, new LocalStorage(), new MemoryBudget(400_000, 2))
                .createTable(NAME, keyValue("write-only", "true"));
        Random random = new Random(5);
        Map<Integer, List<Object>> expected = new TreeMap<>();
        List<List<Object>> rows = IntStream.range(0, 60_000)
                .mapToObj(i -> row(random.nextInt(40_000), "v" + i))
                .toList();
        rows.forEach(row -> expected.put((Integer) row.get(0), row));

        table.write(Rows.batch(table.schema().columns(), rows));
        table.write(batch(table, row(rows.get(0).get(0), null)).withKind(RowKind.DELETE));

        expected.remove((Integer) rows.get(0).get(0));
        assertThat(read(table)).isEqualTo(List.copyOf(expected.values()));
        assertThat(liveFiles(table)).hasSize(2);
        assertThat(filesIn(warehouse))
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(2);
    }

    @Test
    void filesEndNearTheTargetSize() {
        Table table = create(keyValue("target-file-size", "200 kb"));
        Random random = new Random(1);
        table.write(Rows.batch(
                table.schema().columns(),
                IntStream.range(0, 100_000)
                        .mapToObj(k -> row(k, Long.toHexString(random.nextLong())))
                        .toList()));

        assertThat(read(table)).hasSize(100_000);
        assertThat(liveFiles(table))
                .hasSizeBetween(3, 16)
                .allMatch(entry -> entry.file().sizeBytes() < 300_000);
    }

    @Test
    void aJobCannotChangeWhereRowsGo() {
        Table table = create(keyValue("bucket", "2"));
        assertThatThrownBy(() -> table.withOptions(Map.of("bucket", "3"))).hasMessageContaining("cannot differ");
        assertThatThrownBy(() -> table.withOptions(Map.of("write-buffer-sise", "1 mb")))
                .hasMessageContaining("write-buffer-size");
    }
}
