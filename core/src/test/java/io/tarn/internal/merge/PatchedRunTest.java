package io.tarn.internal.merge;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PatchedRunTest {
    @TempDir
    Path warehouse;

    /** Changes come before, among and after the old keys, and at the ends of their batches. */
    @ParameterizedTest
    @CsvSource({"20000, 100, false", "20000, 1, false", "20000, 100, true", "200000, 2000, false"})
    void readsAndCompactsAsAMapWould(int oldRows, int changesInACommit, boolean ignoresDeletes) {
        Table table = TableFixtures.catalog(warehouse)
                .createTable(TableFixtures.NAME, TableFixtures.keyValue("bucket", "1", "write-only", "true"));
        NavigableMap<Integer, List<Object>> model = new TreeMap<>();
        IntStream.range(0, oldRows)
                .forEach(i -> model.put(2 * i, row(2 * i, i % 11 == 0 && i < oldRows / 2 ? null : "old " + i)));
        table.write(Rows.batch(table.schema().columns(), List.copyOf(model.values())));
        Random random = new Random(oldRows + changesInACommit);
        int[] edges = {-1, 0, 2 * Batch.DEFAULT_ROWS - 2, 2 * Batch.DEFAULT_ROWS, 2 * oldRows - 2, 2 * oldRows};
        for (int commit = 0; commit < 3; commit++) {
            Map<Integer, RowKind> changes = new TreeMap<>();
            for (int i = 0; i < changesInACommit; i++) {
                int key = i % 20 == 0 ? edges[random.nextInt(edges.length)] : random.nextInt(2 * oldRows + 2000) - 1000;
                changes.put(key, random.nextInt(3) == 0 ? RowKind.DELETE : RowKind.INSERT);
            }
            BatchBuilder rows = new BatchBuilder(table.schema().columns());
            for (Map.Entry<Integer, RowKind> change : changes.entrySet()) {
                List<Object> row = row(change.getKey(), "new " + commit);
                rows.addRow(change.getValue(), row);
                if (change.getValue() == RowKind.INSERT) {
                    model.put(change.getKey(), row);
                } else if (!ignoresDeletes) {
                    model.remove(change.getKey());
                }
            }
            table.write(rows.build());
        }
        Table reading = table.withOptions(Map.of("ignore-delete", String.valueOf(ignoresDeletes)));
        TableSchema schema = reading.schema();
        List<SortedRun> runs = SortedRun.of(TableFixtures.liveFiles(table));
        assertThat(PatchedRun.suits(MergeSpec.of(schema, schema.columns(), runs), runs))
                .isEqualTo(!ignoresDeletes);
        if (ignoresDeletes) {
            return;
        }

        assertThat(TableFixtures.read(table)).isEqualTo(List.copyOf(model.values()));
        assertThat(TableFixtures.read(table, Predicate.greater("k", oldRows)))
                .isEqualTo(List.copyOf(model.tailMap(oldRows, false).values()));
        assertThat(Rows.readAll(table.newScan().select("v").read()))
                .isEqualTo(model.values().stream().map(row -> row.subList(1, 2)).toList());
        table.planCompaction().run();
        assertThat(TableFixtures.read(table)).isEqualTo(List.copyOf(model.values()));
    }
}
