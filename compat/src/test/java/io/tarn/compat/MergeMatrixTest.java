package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Both systems take turns on a table of each merge engine, bucket mode, changelog producer and deletion-vector setting.
 * A sample that pairs every setting with several engines runs by default, and all with {@code -Dtarn.matrix=full}.
 */
class MergeMatrixTest extends BothEngines {
    private static final int KEYS = 40;
    private static final int SAMPLE_EVERY = 11;

    private enum Buckets {
        FIXED("bucket=2"),
        /** Small enough that writers must find keys through each other's index. */
        DYNAMIC("dynamic-bucket.target-row-num=300"),
        CROSS_PARTITION("dynamic-bucket.target-row-num=1000"),
        POSTPONED("bucket=-2 postpone.default-bucket-num=2");

        private final String options;

        Buckets(String options) {
            this.options = options;
        }
    }

    private static final List<String> PRODUCERS = List.of("none", "input", "lookup", "full-compaction");
    private static final List<String> DELETION_VECTORS = List.of(
            "deletion-vectors.enabled=false",
            "deletion-vectors.enabled=true",
            "deletion-vectors.enabled=true deletion-vectors.bitmap64=true",
            "deletion-vectors.enabled=true deletion-vectors.merge-on-read=true");

    /** The inputs of each are those whose result does not depend on when compaction drops a retraction. */
    private enum Merge {
        APPEND("bucket-key=k", RowKind.INSERT),
        DEDUPLICATE("merge-engine=deduplicate", RowKind.values()),
        SEQUENCE_FIELD("sequence.field=g,b", RowKind.INSERT, RowKind.UPDATE_AFTER),
        /** Paimon would log a key's first row as +U if it came as one; Tarn logs +I. */
        FIRST_ROW("merge-engine=first-row ignore-delete=true", RowKind.INSERT, RowKind.UPDATE_BEFORE, RowKind.DELETE),
        PARTIAL_UPDATE(
                "merge-engine=partial-update partial-update.remove-record-on-delete=true",
                RowKind.INSERT,
                RowKind.UPDATE_AFTER,
                RowKind.DELETE),
        SEQUENCE_GROUPS(
                "merge-engine=partial-update fields.g.sequence-group=a,s fields.a.aggregate-function=sum",
                RowKind.INSERT),
        AGGREGATION(
                "merge-engine=aggregation fields.a.aggregate-function=sum fields.b.aggregate-function=max"
                        + " fields.s.aggregate-function=listagg aggregation.remove-record-on-delete=true",
                RowKind.INSERT,
                RowKind.UPDATE_AFTER,
                RowKind.DELETE);

        private final String options;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<RowKind> kinds;

        Merge(String options, RowKind... kinds) {
            this.options = options;
            this.kinds = List.of(kinds);
        }
    }

    static List<Arguments> combinations() {
        List<Arguments> all = new ArrayList<>();
        for (Merge merge : Merge.values()) {
            for (String producer : PRODUCERS) {
                for (String vectors : DELETION_VECTORS) {
                    boolean hasVectors = !vectors.endsWith("false");
                    boolean isFull = producer.equals("full-compaction");
                    if ((hasVectors && isFull)
                            || (merge == Merge.FIRST_ROW && (hasVectors || isFull || producer.equals("input")))) {
                        continue;
                    }
                    for (Buckets buckets : Buckets.values()) {
                        boolean exists = merge == Merge.APPEND
                                ? buckets == Buckets.FIXED
                                        && producer.equals("none")
                                        && !vectors.contains("merge-on-read")
                                : merge != Merge.SEQUENCE_FIELD || buckets != Buckets.CROSS_PARTITION;
                        String schedule = isFull ? " full-compaction.delta-commits=1000" : "";
                        if (exists) {
                            all.add(Arguments.of(
                                    merge, buckets, "changelog-producer=" + producer + " " + vectors + schedule));
                        }
                    }
                }
            }
        }
        int step = "full".equals(System.getProperty("tarn.matrix")) ? 1 : SAMPLE_EVERY;
        return IntStream.range(0, all.size())
                .filter(i -> i % step == 0)
                .mapToObj(all::get)
                .toList();
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("combinations")
    void bothTakeTurns(Merge merge, Buckets buckets, String options) throws Exception {
        takeTurns(merge, buckets.options + " " + options, buckets == Buckets.CROSS_PARTITION);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            FIRST_ROW      | changelog-producer=lookup
            AGGREGATION    | force-lookup=true
            SEQUENCE_FIELD | sequence.field.sort-order=descending
            DEDUPLICATE    | changelog-producer=input ignore-update-before=true
            PARTIAL_UPDATE | changelog-producer=lookup changelog-producer.row-deduplicate=true
            DEDUPLICATE    | changelog-producer=lookup changelog-producer.ignore-delete=true
            DEDUPLICATE    | changelog-producer=lookup changelog-producer.ignore-update-before=true
            DEDUPLICATE    | changelog-producer=input changelog-producer.ignore-delete=true
            DEDUPLICATE    | changelog-producer=full-compaction full-compaction.delta-commits=99 changelog-producer.ignore-delete=true
            """)
    void furtherOptionsAgree(Merge merge, String options) throws Exception {
        takeTurns(merge, "bucket=1 " + options, false);
    }

    @Test
    void aKeyThatTarnDeletesAndWritesInOneCommitStartsAgainInBoth() throws Exception {
        Twins twins = new Twins(
                tarn, connector, table(Merge.AGGREGATION.options + " bucket=1").withPrimaryKey("k"));
        twins.write(tarn, List.of(amount(RowKind.INSERT, 100L)));
        twins.write(tarn, List.of(amount(RowKind.DELETE, null), amount(RowKind.INSERT, 1L)));
        Twins.Reads reads = twins.rows();
        assertThat(reads.byTarn())
                .isEqualTo(reads.byPaimon())
                .containsExactly(amount(RowKind.INSERT, 1L).row());
        assertThat(reads.ofTwin()).containsExactly(amount(RowKind.INSERT, 101L).row());
    }

    @ParameterizedTest
    @CsvSource({"changelog-producer=none, 2", "changelog-producer=lookup, 7", "deletion-vectors.enabled=true, 7"})
    void tarnsLookupForgetsARetractionOfAnUnknownKey(String options, long sum) throws Exception {
        Twins twins = new Twins(
                tarn,
                connector,
                table("merge-engine=aggregation fields.a.aggregate-function=sum bucket=1 " + options)
                        .withPrimaryKey("k"));
        twins.write(tarn, List.of(amount(RowKind.UPDATE_BEFORE, 5L)));
        twins.write(tarn, List.of(amount(RowKind.INSERT, 7L)));
        Twins.Reads reads = twins.rows();
        assertThat(reads.byTarn())
                .isEqualTo(reads.byPaimon())
                .containsExactly(amount(RowKind.INSERT, sum).row());
        assertThat(reads.ofTwin()).containsExactly(amount(RowKind.INSERT, 2L).row());
    }

    private static Change amount(RowKind kind, Long amount) {
        return new Change(kind, Rows.row(1, null, amount, null, null, null));
    }

    private void takeTurns(Merge merge, String options, boolean keysMove) throws Exception {
        Random random = new Random((merge + options).hashCode());
        // Only the lookups and the test compact, so that both tables follow one schedule.
        TableDefinition table = table(merge.options + " " + options + " num-sorted-run.compaction-trigger=9");
        table = merge == Merge.APPEND ? table : table.withPrimaryKey("k");
        Twins twins = new Twins(tarn, connector, keysMove ? table.partitionedBy("p") : table);
        List<Engine> engines = random.nextBoolean() ? List.of(tarn, connector) : List.of(connector, tarn);
        int changelogRows = 0;
        for (int turn = 0; turn < 6; turn++) {
            if (turn == 4) {
                twins.setOption("write-only", "true");
            }
            // The first write is the largest, so that later ones look keys up in it rather than rewrite it.
            twins.write(
                    engines.get(turn % 2),
                    changes(merge, keysMove, random, turn == 0 ? 30 * KEYS : KEYS, turn == 0 ? 15 * KEYS : KEYS));
            changelogRows += twins.verify().size();
            if (turn == 2 || turn == 5) {
                twins.setOption("write-only", "false");
                twins.compact(engines.get(turn % 2));
                changelogRows += twins.verify().size();
            }
        }
        assertThat(changelogRows > 0).isEqualTo(options.matches(".*changelog-producer=(?!none).*"));
    }

    private static TableDefinition table(String options) {
        return TableDefinition.of(
                        Field.of("k", DataTypes.INT),
                        Field.of("g", DataTypes.INT),
                        Field.of("a", DataTypes.BIGINT),
                        Field.of("b", DataTypes.INT),
                        Field.of("s", DataTypes.STRING),
                        Field.of("p", DataTypes.INT))
                .withOptions(TableFixtures.options(options));
    }

    private static List<Change> changes(Merge merge, boolean keysMove, Random random, int count, int keys) {
        List<Change> changes = new ArrayList<>();

        for (int i = 0; i < count; i++) {
            int key = random.nextInt(keys);

            // Paimon does not always delete a key by a row that names another partition, so keys that move get no
            // deletes.
            boolean moves = keysMove && key % 2 == 0;
            RowKind kind = moves ? RowKind.INSERT : merge.kinds.get(random.nextInt(merge.kinds.size()));
            List<Object> row = Rows.row(
                    key,
                    random.nextInt(4),
                    random.nextLong(100),
                    random.nextInt(3),
                    "s" + random.nextInt(1000),
                    moves ? random.nextInt(2) : key % 3);
            for (int column = 1; column < row.size() - 1; column++) {
                // A removing -D seeds later rows with its values for as long as it is kept.
                if (kind == RowKind.DELETE || random.nextInt(4) == 0) {
                    row.set(column, null);
                }
            }
            if (merge == Merge.SEQUENCE_GROUPS && row.get(1) == null) {
                // Whether Paimon keeps the members of a lone row without a sequence depends on how it compacts.
                row.set(2, null);
                row.set(4, null);
            }

            changes.add(new Change(kind, row));
        }
        return merge.options.contains("remove-record") ? Twins.withoutRowsAfterDeletes(changes) : changes;
    }
}
