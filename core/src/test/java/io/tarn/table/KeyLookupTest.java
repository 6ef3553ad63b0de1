package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class KeyLookupTest {
    @TempDir
    Path warehouse;

    @ParameterizedTest(name = "{0}")
    @ValueSource(
            strings = {
                "bucket=3",
                "dynamic-bucket.target-row-num=9000",
                "bucket=1,deletion-vectors.enabled=true",
                "bucket=1,merge-engine=first-row",
                "bucket=2,merge-engine=partial-update,ignore-delete=true",
                "bucket=1,merge-engine=aggregation,force-lookup=true,fields.n.aggregate-function=sum,ignore-delete=true",
                "bucket=1,lookup.cache-max-memory-size=300kb"
            })
    void findsWhatAScanReturns(String options) {
        RandomData data = new RandomData(options.length());
        TableDefinition definition = TableDefinition.of(
                        Field.of("v", data.oneOf(RandomData.NESTED_TYPES)),
                        Field.of("k", DataTypes.INT),
                        Field.of("p", DataTypes.BOOLEAN),
                        Field.of("group", DataTypes.STRING),
                        Field.of("n", DataTypes.INT),
                        Field.of("w", DataTypes.timestamp(9)))
                .withPrimaryKey("group", "p", "k")
                .partitionedBy("p");
        for (String option : options.split(",", -1)) {
            definition = definition.withOption(
                    option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
        }
        Table table = TableFixtures.catalog(warehouse).createTable(TableFixtures.NAME, definition);
        Supplier<List<Object>> key = () -> row(
                "g" + data.random().nextInt(3),
                data.random().nextInt(9) > 0,
                data.random().nextInt(14_000));
        try (KeyLookup lookup = table.newLookup()) {
            for (int rows : new int[] {30_000, 3000, 3000}) {
                BatchBuilder builder = new BatchBuilder(table.schema().columns());
                for (int i = 0; i < rows; i++) {
                    List<Object> k = key.get();
                    RowKind kind = i % 9 == 0 && !options.contains("first-row") ? RowKind.DELETE : RowKind.INSERT;
                    List<Object> random = data.row(table.schema().columns());
                    builder.addRow(kind, row(random.get(0), k.get(2), k.get(1), k.get(0), i, random.get(5)));
                }
                table.write(builder.build());
                lookup.refresh();
                assertFinds(
                        table,
                        lookup,
                        Stream.generate(key)
                                .limit(options.contains("cache") ? 60 : 3000)
                                .toList());
            }
        }
    }

    private static void assertFinds(Table table, KeyLookup lookup, List<List<Object>> keys) {
        Map<List<Object>, List<Object>> byKey = new HashMap<>();
        TableFixtures.read(table).forEach(row -> byKey.put(row(row.get(3), row.get(2), row.get(1)), row));
        int[] present = IntStream.range(0, keys.size())
                .filter(i -> byKey.containsKey(keys.get(i)))
                .toArray();

        KeyLookup.Matches matches = lookup.getAll(Rows.batch(lookup.keyType(), keys));

        assertThat(matches.keyRows()).isEqualTo(present).hasSizeBetween(1, keys.size() - 1);
        assertThat(Rows.comparable(matches.rows().rows()))
                .isEqualTo(Rows.comparable(Arrays.stream(present)
                        .mapToObj(i -> byKey.get(keys.get(i)))
                        .toList()));
    }

    @Test
    void staysAtItsSnapshotUntilRefreshedAndThenNeedsNoStorage() {
        ObservedStorage storage = new ObservedStorage();
        Table table = TableFixtures.catalog(warehouse, storage, new MemoryBudget(1 << 30, 2))
                .createTable(TableFixtures.NAME, TableFixtures.keyValue());
        TableFixtures.insert(table, row(1, "a"), row(3, "c"));
        try (KeyLookup lookup = table.newLookup()) {
            TableFixtures.insert(table, row(1, "b"));
            assertThat(lookup.get(1)).contains(row(1, "a"));
            lookup.refresh();
            IntStream.range(0, 10)
                    .forEach(i -> assertThat(List.of(lookup.get(1), lookup.get(2)))
                            .containsExactly(Optional.of(row(1, "b")), Optional.empty()));

            storage.listen((operation, location, moment) -> {
                throw new AssertionError(operation + " " + location);
            });
            assertThat(lookup.get(3)).contains(row(3, "c"));
            assertThat(lookup.get((Object) null)).isEmpty();
        }
    }

    @Test
    void tellsTheTwoZerosApart() {
        Table table = TableFixtures.catalog(warehouse)
                .createTable(
                        TableFixtures.NAME,
                        TableDefinition.of(Field.of("k", DataTypes.DOUBLE), Field.of("v", DataTypes.INT))
                                .withPrimaryKey("k"));
        TableFixtures.insert(table, row(-0.0, 1), row(0.0, 2), row(Double.NaN, 3));
        try (KeyLookup lookup = table.newLookup()) {
            for (int i = 0; i < 3; i++) {
                assertThat(Stream.of(0.0, Double.NaN, -0.0)
                                .map(key -> lookup.get(key).orElseThrow().get(1)))
                        .containsExactly(2, 3, 1);
            }
        }
    }

    @Test
    void needsAPrimaryKey() {
        Table table = TableFixtures.catalog(warehouse)
                .createTable(TableFixtures.NAME, TableDefinition.of(Field.of("k", DataTypes.INT)));
        assertThatThrownBy(table::newLookup).hasMessageContaining("no primary key");
    }
}
