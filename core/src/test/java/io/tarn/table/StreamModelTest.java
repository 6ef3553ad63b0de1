package io.tarn.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Changes;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On random histories, replaying a stream rebuilds the table, wherever it starts and however often it resumes. */
final class StreamModelTest {
    private static final int STEPS = 10;
    private static final List<String> COLUMNS = List.of("p", "k", "v");

    @TempDir
    Path warehouse;

    static Stream<Arguments> keyedTables() {
        List<Arguments> tables = new ArrayList<>();
        for (String producer : List.of("none", "input", "lookup", "full-compaction")) {
            String logged = "changelog-producer=" + producer + " ";
            tables.add(Arguments.of("p k", logged + "bucket=2"));
            tables.add(Arguments.of("p k", logged + "dynamic-bucket.target-row-num=5"));
            tables.add(Arguments.of("k", logged + "bucket=-1"));
            tables.add(Arguments.of("p k", logged + "bucket=-2"));
            tables.add(Arguments.of("p k", logged + "bucket=-2 postpone.batch-write-fixed-bucket=false"));
            tables.add(Arguments.of(
                    "p k",
                    logged
                            + (producer.startsWith("full")
                                    ? "full-compaction.delta-commits=3"
                                    : "bucket=1 deletion-vectors.enabled=true")));
        }
        tables.add(Arguments.of("p k", "changelog-producer=lookup bucket=1 write-only=true"));
        return tables.stream();
    }

    @ParameterizedTest
    @MethodSource("keyedTables")
    void replayingRebuildsAPrimaryKeyTable(String key, String options) {
        boolean lags = options.matches(".*(write-only|delta-commits|fixed-bucket=false).*");
        for (long seed : RandomHistory.seeds(key, options)) {
            RandomHistory history = history(key, options, seed);
            List<Replica> replicas = new ArrayList<>();
            replicas.add(new Replica(history, "first", Predicate.and()));
            for (int step = 0; step < STEPS; step++) {
                switch (step < 2 ? -1 : history.random.nextInt(8)) {
                    case 0 -> history.compact();
                    case 1 -> history.overwrite();
                    case 2 -> history.delete();
                    case 3 -> history.rescale();
                    default -> history.write();
                }
                if (step == 3 || step == 6) {
                    replicas.add(new Replica(
                            history,
                            "at" + step,
                            step == 3
                                    ? Predicate.and()
                                    : Predicate.and(Predicate.less("p", 2), Predicate.greater("k", 3))));
                }
                for (Replica replica : replicas) {
                    if (history.random.nextBoolean()) {
                        replica.catchUp();
                        if (!lags) {
                            replica.assertComplete();
                        }
                    }
                }
            }
            history.compact();
            replicas.forEach(Replica::catchUp);
            replicas.forEach(Replica::assertComplete);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bucket=-1", "bucket=2 bucket-key=k", "deletion-vectors.enabled=true"})
    void replayingRebuildsAnAppendTable(String options) {
        for (long seed : RandomHistory.seeds(options)) {
            RandomHistory history = history(null, options, seed);
            history.write();
            history.delete();
            StreamScan scan =
                    history.table().withOptions(Map.of("consumer-id", "c")).newStreamScan();
            ChangeStream stream = scan.open();
            List<List<Object>> seen = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                switch (history.random.nextInt(5)) {
                    case 0 -> history.compact();
                    case 1 -> history.rescale();
                    default -> history.write();
                }
                seen.addAll(Changes.drain(scan, stream));
                stream.acknowledge(stream.position());
                assertThat(seen)
                        .as("%s", history)
                        .containsExactlyInAnyOrderElementsOf(history.model().rows().stream()
                                .map(row -> Changelogs.withKind(RowKind.INSERT, row))
                                .toList());
            }
        }
    }

    /** Each snapshot expires as soon as the consumers let it. */
    private RandomHistory history(@Nullable String key, String options, long seed) {
        Catalog catalog = TableFixtures.catalog(warehouse.resolve("seed" + seed));
        return new RandomHistory(
                catalog, key, options + " snapshot.num-retained.min=1 snapshot.num-retained.max=1", seed);
    }

    /** A copy of the matching rows that only a stream keeps up, and that resumes from a checkpoint each time. */
    private static final class Replica {
        private final RandomHistory history;
        private final Predicate filter;
        private final StreamScan scan;
        private final boolean hasOldRows;
        private final int keyStart;
        private final Map<List<Object>, List<Object>> rows = new HashMap<>();
        private StreamPosition checkpoint;

        Replica(RandomHistory history, String consumer, Predicate filter) {
            this.history = history;
            this.filter = filter;
            Table table = history.table();
            scan = table.withOptions(Map.of("consumer-id", consumer, "streaming-read-overwrite", "true"))
                    .newStreamScan()
                    .filter(filter);
            String producer = table.schema().options().getOrDefault("changelog-producer", "none");
            hasOldRows = producer.equals("lookup") || producer.equals("full-compaction");
            // The input of several partitions has no common order.
            keyStart = table.schema().primaryKey().contains("p") || producer.equals("input") ? 0 : 1;
            checkpoint = scan.open().position();
            catchUp();
        }

        void catchUp() {
            ChangeStream stream = scan.restore(TableFixtures.shipped(checkpoint, StreamPosition.class));
            for (List<Object> change : Changes.drain(scan, stream)) {
                boolean retracts = RowKind.retracts(((RowKind) change.get(0)).code());
                List<Object> row = change.subList(1, change.size());
                List<Object> key = row.subList(keyStart, 2);
                List<Object> old = retracts ? rows.remove(key) : rows.put(key, row);
                if (hasOldRows) {
                    assertThat(old).as("The row before %s; %s", change, history).isEqualTo(retracts ? row : null);
                }
            }
            checkpoint = stream.position();
            stream.acknowledge(checkpoint);
        }

        void assertComplete() {
            assertThat(rows.values())
                    .as("%s", history)
                    .containsExactlyInAnyOrderElementsOf(history.model().select(COLUMNS, filter));
        }
    }
}
