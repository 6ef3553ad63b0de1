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
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.procedure.Procedures;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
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
        definition = definition.withOptions(TableFixtures.options(options));
        return catalog(warehouse)
                .createTable(NAME, key.isEmpty() ? definition : definition.withPrimaryKey(key.split(",", -1)));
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

    @ParameterizedTest
    @CsvSource({"UPDATE", "DELETE"})
    void aChangeNoticesThatItsKeyWasDeletedMeanwhileFromAnotherBucket(RowChange.Operation operation) {
        Table table = create("k", "dynamic-bucket.target-row-num=1");
        insert(table, row(1, 1, 10), row(2, 1, 20));
        Predicate first = Predicate.equal("k", 1);

        try (RowChange change = table.editor().begin(operation);
                RowChangeWriter writer = change.newWriter()) {
            change.scan().filter(first).read().drainTo(rows -> {
                if (operation == RowChange.Operation.DELETE) {
                    writer.delete(rows);
                } else {
                    writer.update(rows, Rows.batch(rows.type().select(List.of("p")), List.of(row(2))));
                }
            });
            change.add(writer.prepareCommit());
            table.editor().delete(first);
            assertFails(ErrorCode.COMMIT_CONFLICT, change::commit, "same keys");
        }

        assertThat(read(table)).containsExactly(row(2, 1, 20));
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
