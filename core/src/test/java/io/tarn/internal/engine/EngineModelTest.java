package io.tarn.internal.engine;

import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.table.CommitMessage;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random commits, spills and compactions under each engine, against a model that merges a row at a time. */
class EngineModelTest {
    private static final List<String> COLUMNS = List.of("k", "g", "a", "b");
    private static final int G = 1;
    private static final int A = 2;
    private static final int B = 3;

    @TempDir
    Path warehouse;

    /** Each is given only input whose result does not depend on when compaction runs. */
    private enum Model {
        FIRST_ROW("merge-engine=first-row") {
            @Override
            List<Integer> merge(List<Integer> held, List<Integer> row) {
                return held;
            }
        },
        SEQUENCE_FIELD("sequence.field=g") {
            @Override
            List<Integer> merge(List<Integer> held, List<Integer> row) {
                return isLate(held, row) ? held : row;
            }
        },
        PARTIAL_UPDATE("merge-engine=partial-update") {
            @Override
            List<Integer> merge(List<Integer> held, List<Integer> row) {
                return IntStream.range(0, row.size())
                        .mapToObj(i -> last(held, row, i))
                        .toList();
            }
        },
        SEQUENCE_GROUP("merge-engine=partial-update fields.g.sequence-group=a") {
            @Override
            List<Integer> merge(List<Integer> held, List<Integer> row) {
                List<Integer> group = row.get(G) == null || isLate(held, row) ? held : row;
                return Arrays.asList(row.get(0), group.get(G), group.get(A), last(held, row, B));
            }
        },
        AGGREGATION("merge-engine=aggregation fields.a.aggregate-function=sum fields.b.aggregate-function=min") {
            @Override
            List<Integer> merge(List<Integer> held, List<Integer> row) {
                return Arrays.asList(
                        row.get(0),
                        last(held, row, G),
                        both(held, row, A, Integer::sum),
                        both(held, row, B, Math::min));
            }
        };

        private final String options;

        Model(String options) {
            this.options = options;
        }

        abstract List<Integer> merge(List<Integer> held, List<Integer> row);

        static boolean isLate(List<Integer> held, List<Integer> row) {
            return held.get(G) != null && (row.get(G) == null || row.get(G) < held.get(G));
        }

        static Integer last(List<Integer> held, List<Integer> row, int column) {
            return both(held, row, column, (older, newer) -> newer);
        }

        static Integer both(List<Integer> held, List<Integer> row, int column, BinaryOperator<Integer> function) {
            return Stream.of(held.get(column), row.get(column))
                    .filter(Objects::nonNull)
                    .reduce(function)
                    .orElse(null);
        }
    }

    static Stream<Arguments> tables() {
        return Stream.of(Model.values())
                .flatMap(model -> Stream.of(
                                "changelog-producer=none",
                                "changelog-producer=lookup",
                                "changelog-producer=full-compaction full-compaction.delta-commits=4",
                                "changelog-producer=lookup deletion-vectors.enabled=true")
                        .filter(options -> model != Model.FIRST_ROW || !options.contains(" "))
                        .map(options -> Arguments.of(model, options)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("tables")
    void theTableFollowsTheModel(Model model, String options) {
        long seed = Long.getLong("tarn.seed", Objects.hash(model.name(), options));
        Random random = new Random(seed);
        Table table = TableFixtures.catalog(warehouse)
                .createTable(
                        TableFixtures.NAME,
                        EngineTables.definition(
                                model.options + " " + options
                                        + " write-buffer-size=64kb target-file-size=8kb num-sorted-run.compaction-trigger=4",
                                EngineTables.ints("g", "a", "b")));
        Map<Integer, List<Integer>> expected = new TreeMap<>();
        for (int step = 0; step < 8; step++) {
            boolean isLarge = step % 6 == 0;
            // Both writers number their rows alike, so the second commit writes its rows again.
            List<CommitMessage> messages = new ArrayList<>();
            for (int writer = random.nextInt(2); writer < 2; writer++) {
                List<List<Integer>> rows = Stream.generate(() -> row(model, random, isLarge ? 3000 : 60))
                        .limit(isLarge ? 5000 : 40)
                        .toList();
                rows.forEach(row -> expected.merge(row.get(0), row, model::merge));
                messages.add(
                        TableFixtures.prepare(table, Rows.batch(table.schema().columns(), rows)));
            }
            messages.forEach(message -> table.newCommit().add(message).commit());
            verify(table, expected.values(), random, "seed " + seed + ", step " + step);
        }
        table.planCompaction().run();
        verify(table, expected.values(), random, "seed " + seed + ", compacted");
        if (!options.endsWith("none")) {
            assertThat(replay(Changelogs.after(table, 0))).as("seed %d", seed).isEqualTo(expected);
        }
    }

    private static List<Integer> row(Model model, Random random, int keys) {
        List<Integer> row = new ArrayList<>(List.of(random.nextInt(keys)));
        while (row.size() < COLUMNS.size()) {
            boolean lacksSequence = model == Model.SEQUENCE_GROUP && row.size() == A && row.get(G) == null;
            row.add(lacksSequence || random.nextInt(4) == 0 ? null : random.nextInt(9));
        }
        return row;
    }

    /** Reads all rows, then one column under a filter on another. */
    private static void verify(Table table, Collection<List<Integer>> expected, Random random, String step) {
        List<List<Object>> rows = new ArrayList<>(read(table));
        rows.sort(Comparator.comparing(row -> (Integer) row.get(0)));
        assertThat(rows).as(step).isEqualTo(List.copyOf(expected));
        int shown = random.nextInt(COLUMNS.size());
        int filtered = random.nextInt(COLUMNS.size());
        Integer value = random.nextInt(14);
        Scan scan = table.newScan()
                .select(List.of(COLUMNS.get(shown)))
                .filter(Predicate.equal(COLUMNS.get(filtered), value));
        assertThat(Rows.sorted(Rows.readAll(scan.read())))
                .as(step)
                .isEqualTo(Rows.sorted(expected.stream()
                        .filter(row -> value.equals(row.get(filtered)))
                        .map(row -> row.subList(shown, shown + 1))
                        .toList()));
    }

    /** Each retraction must name exactly the row that is there, and each addition must find none. */
    private static Map<Object, List<Object>> replay(List<List<Object>> changelog) {
        Map<Object, List<Object>> rows = new HashMap<>();
        for (List<Object> change : changelog) {
            List<Object> row = change.subList(1, change.size());
            if (RowKind.retracts(((RowKind) change.get(0)).code())) {
                assertThat(rows.remove(row.get(0))).isEqualTo(row);
            } else {
                assertThat(rows.put(row.get(0), row)).isNull();
            }
        }
        return rows;
    }
}
