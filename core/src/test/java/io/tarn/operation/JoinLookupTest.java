package io.tarn.operation;

import static io.tarn.testing.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class JoinLookupTest {
    @ParameterizedTest
    @CsvSource({"k, AUTO, 256 mb", "k kind, AUTO, 256 mb", "k, FULL, 256 mb", "kind, AUTO, 256 mb", "kind n, AUTO, 1 kb"
    })
    void findsWhatAScanWouldBeforeAndAfterACommit(
            String on, JoinLookup.Cache cache, String memory, @TempDir Path warehouse) {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            Table table = table(catalog, memory);
            List<String> keys = List.of(on.split(" "));
            int[] keyColumns = table.schema().columns().indexesOf(keys);
            Predicate condition = Predicate.notEqual("n", 3);
            table.write(rows(table, 0));

            try (JoinLookup lookup = new JoinLookup(
                    table,
                    new JoinLookup.Request("join", keys, List.of("text", "k"), condition, cache),
                    () -> JoinLookupTest::asText)) {
                for (int version = 1; version <= 2; version++) {
                    List<List<Object>> stored =
                            Rows.readAll(table.newScan().filter(condition).read());
                    Batch probes = rows(table, 1).select(keyColumns);
                    Map<List<Object>, List<List<Object>>> byKey = stored.stream()
                            .collect(Collectors.groupingBy(row ->
                                    Arrays.stream(keyColumns).mapToObj(row::get).toList()));
                    // So many that a lookup on demand turns to a copy on the way.
                    for (int i = 0; i < probes.rowCount(); i += 3) {
                        List<Object> key = probes.row(i);
                        assertThat(find(lookup, probes.take(new int[] {i}, 0, 1, null)))
                                .containsExactlyInAnyOrderElementsOf(byKey.getOrDefault(key, List.of()).stream()
                                        .filter(row -> !key.contains(null))
                                        .map(row -> row(row.get(3), row.get(0)).toString())
                                        .toList());
                    }
                    table.write(rows(table, version));
                    lookup.refresh();
                }
            }
        }
    }

    @Test
    void theTasksOfOneJoinShareACopyOfEachSnapshot(@TempDir Path warehouse) {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            Table table = table(catalog, "1 kb");
            table.write(rows(table, 0));
            AtomicInteger packed = new AtomicInteger();
            Function<String, JoinLookup> task = id -> new JoinLookup(
                    table,
                    new JoinLookup.Request(id, List.of("k"), List.of("k"), Predicate.and(), JoinLookup.Cache.FULL),
                    () -> rows -> {
                        packed.addAndGet(rows.rowCount());
                        return asText(rows);
                    });
            Batch late = Rows.batch(table.schema().columns().select(List.of("k")), List.of(row(6500)));
            Batch early = Rows.batch(late.type(), List.of(row(5)));

            try (JoinLookup second = task.apply("join")) {
                try (JoinLookup first = task.apply("join")) {
                    assertThat(packed).hasValue(6000);
                    task.apply("another").close();
                    assertThat(packed).hasValue(12_000);
                    table.write(rows(table, 1));
                    first.refresh();
                    assertThat(find(first, late)).containsExactly("[6500]");
                    assertThat(find(second, late)).isEmpty();
                    assertThat(find(second, early)).containsExactly("[5]");
                    second.refresh();
                }
                assertThat(find(second, late)).containsExactly("[6500]");
                assertThat(packed).hasValue(19_000);
            }
            task.apply("join").close();
            assertThat(packed).hasValue(26_000);
        }
    }

    private static Table table(Catalog catalog, String memory) {
        return catalog.createTable(
                TableName.parse("t"),
                TableDefinition.of(
                                Field.of("k", DataTypes.INT),
                                Field.of("kind", DataTypes.STRING),
                                Field.of("n", DataTypes.INT),
                                Field.of("text", DataTypes.STRING))
                        .withPrimaryKey("k")
                        .withOption("bucket", "3")
                        .withOption("lookup.cache-max-memory-size", memory));
    }

    private static List<byte[]> asText(Batch rows) {
        return rows.rows().stream().map(row -> row.toString().getBytes(UTF_8)).toList();
    }

    private static List<String> find(JoinLookup lookup, Batch key) {
        List<String> found = new ArrayList<>();
        lookup.find(key, row -> found.add(new String(row, UTF_8)));
        return found;
    }

    /** More than a block of bytes, under keys that the next version shares in part. */
    private static Batch rows(Table table, int version) {
        return Rows.batch(
                table.schema().columns(),
                IntStream.range(1000 * version, 1000 * version + 6000)
                        .mapToObj(k -> row(
                                k,
                                k % 11 == 0 ? null : "kind " + (k + version) % 500,
                                k % 5,
                                ("v" + version + k).repeat(50)))
                        .toList());
    }
}
