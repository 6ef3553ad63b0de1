package io.tarn.table;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.liveFiles;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static io.tarn.testing.TableFixtures.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.procedure.Procedures;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bucketed append, cross-partition and postponed tables, and rescaling. */
class BucketModesTest {
    @TempDir
    Path warehouse;

    private Table create(String key, String options) {
        TableDefinition definition = TableDefinition.of(
                        Field.of("k", DataTypes.INT), Field.of("p", DataTypes.INT), Field.of("v", DataTypes.INT))
                .partitionedBy("p");
        for (String option : options.split(" ", -1)) {
            definition = definition.withOption(option.split("=", -1)[0], option.split("=", -1)[1]);
        }
        return catalog(warehouse)
                .createTable(NAME, key.isEmpty() ? definition : definition.withPrimaryKey(key.split(",", -1)));
    }

    private Compaction.Result rescale(int count) {
        return Reorganise.rescale(catalog(warehouse), NAME, Predicate.and(), count);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''  | bucket=2 bucket-key=k target-file-size=2kb
            ''  | bucket=3 bucket-key=k bucket-function.type=hive
            k,p | bucket=3 bucket-function.type=mod deletion-vectors.enabled=true
            k,p | bucket=2 changelog-producer=lookup
            k   | dynamic-bucket.target-row-num=8
            k   | dynamic-bucket.target-row-num=8 deletion-vectors.enabled=true changelog-producer=input
            k,p | bucket=-2 postpone.target-row-num-per-bucket=4
            k,p | bucket=-2 postpone.batch-write-fixed-bucket=false deletion-vectors.enabled=true
            """)
    void racingWritersAgreeWithTheModel(String key, String options) {
        Table table = create(key, options);
        TableModel model = new TableModel(table.schema());
        long seed = Long.getLong("tarn.seed", options.hashCode());
        Random random = new Random(seed);
        List<Map.Entry<Batch, CommitMessage>> prepared = new ArrayList<>();
        for (int step = 0; step < 16; step++) {
            while (prepared.size() < 3) {
                Batch rows = randomRows(table, random);
                prepared.add(Map.entry(rows, prepare(table, rows)));
            }
            Map.Entry<Batch, CommitMessage> next = prepared.remove(random.nextInt(prepared.size()));
            Commit commit = table.newCommit().add(shipped(next.getValue(), CommitMessage.class));
            if (step % 7 == 6) {
                commit.overwriteWrittenPartitions();
                model.clearPartitionsOf(next.getKey());
            }
            commit.commit();
            model.apply(next.getKey());
            if (step % 5 == 4 && options.startsWith("bucket=")) {
                rescale(1 + random.nextInt(5));
            } else if (random.nextInt(4) == 0 || (options.contains("fixed-bucket=false") && step % 2 == 1)) {
                table.planCompaction().run();
            } else if (options.contains("fixed-bucket=false")) {
                continue;
            }
            String place = "seed " + seed + ", step " + step;
            assertThat(Rows.sorted(read(table))).as(place).isEqualTo(Rows.sorted(model.rows()));
            // One key of one partition lies in one bucket, so the order is compared too.
            Predicate probe = Predicate.and(Predicate.equal("k", random.nextInt(40) - 20), Predicate.equal("p", 1));
            assertThat(read(table, probe)).as(place).isEqualTo(model.select(List.of("k", "p", "v"), probe));
        }
    }

    private static Batch randomRows(Table table, Random random) {
        BatchBuilder rows = new BatchBuilder(table.schema().columns());
        int firstPartition = random.nextInt(2);
        for (int i = 0; i < 40; i++) {
            RowKind kind = table.schema().hasPrimaryKey()
                    ? RowKind.of(random.nextInt(8) % 4 * random.nextInt(2))
                    : RowKind.INSERT;
            rows.addRow(kind, row(random.nextInt(40) - 20, firstPartition + random.nextInt(2), random.nextInt()));
        }
        return rows.build();
    }

    @ParameterizedTest
    @CsvSource({
        "merge-engine=first-row, 10",
        "merge-engine=partial-update, 5",
        "merge-engine=aggregation fields.v.aggregate-function=sum, 15"
    })
    void aMergedKeyStaysInItsPartitionUnlessThatIsOverwritten(String options, int merged) {
        Table table = create("k", options);
        CommitMessage late = prepare(table, batch(table, row(1, 2, 5)));
        insert(table, row(1, 1, 10));
        table.newCommit().add(late).commit();
        assertThat(read(table)).containsExactly(row(1, 1, merged));
        table.newCommit()
                .add(prepare(table, batch(table, row(1, 3, 7))))
                .overwriteAll()
                .commit();
        assertThat(read(table)).containsExactly(row(1, 3, 7));
        assertThat(filesIn(warehouse)).noneMatch(file -> file.contains("bucket-postpone"));
    }

    @Test
    void aMoveThatWouldLeaveTheOldRowIsRefused() {
        Table table = create("k", "ignore-delete=true");
        insert(table, row(1, 1, 10));
        assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(1, 2, 20)), "ignore-delete");
        assertThat(read(table)).containsExactly(row(1, 1, 10));
    }

    @Test
    void onlyNeighbouringFilesOfABucketAreJoined() {
        Table table = create("", "bucket=1 bucket-key=k target-file-size=16kb write-only=true");
        Random random = new Random(1);
        List<List<Object>> written = new ArrayList<>();
        for (int count : new int[] {1, 1, 3000, 1, 1}) {
            List<List<Object>> rows = Stream.generate(() -> row(random.nextInt(), 0, random.nextInt()))
                    .limit(count)
                    .toList();
            table.write(Rows.batch(table.schema().columns(), rows));
            written.addAll(rows);
        }
        assertThat(table.planCompaction().run().snapshot()).isPresent();
        assertThat(read(table)).isEqualTo(written);
    }

    @Test
    void pendingRowsAreUnseenAndLoseToLaterWrites() {
        Table table = create("k,p", "bucket=-2");
        insert(table.withOptions(Map.of("postpone.batch-write-fixed-bucket", "false")), row(1, 1, 1), row(2, 1, 1));
        assertThat(read(table)).isEmpty();
        insert(table, row(1, 1, 2));
        table.planCompaction().run();
        assertThat(read(table)).containsExactly(row(1, 1, 2), row(2, 1, 1));
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> read(table.withOptions(Map.of("postpone.merge-on-read", "true"))),
                "postpone.merge-on-read");
    }

    @Test
    void aChangedBucketCountNeverStoresAKeyTwice() {
        Table old = create("k,p", "bucket=2 bucket-function.type=mod changelog-producer=input");
        insert(old, row(3, 1, 1), row(3, 2, 1));
        Table table = catalog(warehouse).alterTable(NAME, new SchemaChange.SetOption("bucket", "4"));
        insert(table, row(3, 1, 2));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> Reorganise.rescale(catalog(warehouse), NAME, Predicate.equal("p", 1), 3),
                "only a part");
        Procedures.named("rescale").call(catalog(warehouse), Map.of("table", "t", "partition", "p=1"));
        assertThat(table.latestSnapshot().orElseThrow().changelogRecordCount()).isNull();
        insert(old, row(3, 1, 3));
        assertThat(read(table)).containsExactlyInAnyOrder(row(3, 1, 3), row(3, 2, 1));
        assertThat(liveFiles(table)).extracting(ManifestEntry::totalBuckets).containsExactlyInAnyOrder(2, 4, 4);
    }
}
