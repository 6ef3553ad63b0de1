package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.ObservedStorage;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** In an engine that builds on a key's older rows, a deleted row's values never come back. */
@ParameterizedClass
@ValueSource(
        strings = {
            "bucket=1 merge-engine=aggregation fields.v.aggregate-function=sum aggregation.remove-record-on-delete=true",
            "bucket=-1 merge-engine=partial-update partial-update.remove-record-on-delete=true changelog-producer=input",
            "bucket=1 merge-engine=partial-update partial-update.remove-record-on-delete=true deletion-vectors.enabled=true",
            "bucket=1 merge-engine=partial-update fields.at.sequence-group=v partial-update.remove-record-on-sequence-group=at"
        })
final class DeletedRowsTest {
    private static final int KEYS = 5000;
    private static final List<Object> DELETE = row(1, null, null, 2);
    private static final List<Object> AGAIN = row(1, 7L, null, 3);

    @TempDir
    Path warehouse;

    @Parameter
    String kind;

    private Table filled(long heapBytes) {
        Table table = catalog(warehouse, new ObservedStorage(), new MemoryBudget(heapBytes, 1))
                .createTable(
                        NAME,
                        TableDefinition.of(
                                        Field.of("k", DataTypes.INT),
                                        Field.of("v", DataTypes.BIGINT),
                                        Field.of("s", DataTypes.STRING),
                                        Field.of("at", DataTypes.INT))
                                .withPrimaryKey("k")
                                .withOptions(options(kind)));
        // Large enough for compactions of later commits to leave it out.
        table.write(others(table, 0, KEYS));
        return table;
    }

    private static Batch others(Table table, int firstKey, int count) {
        Random random = new Random(firstKey);
        BatchBuilder rows = new BatchBuilder(table.schema().columns());
        IntStream.range(firstKey, firstKey + count).forEach(k -> rows.add(k, 100L, "old " + random.nextLong(), 1));
        return rows.build();
    }

    private static Batch change(Table table, RowKind kind, List<Object> row) {
        return new BatchBuilder(table.schema().columns()).addRow(kind, row).build();
    }

    private static void assertStartedAgain(Table table) {
        assertThat(read(table, Predicate.equal("k", 1))).containsExactly(AGAIN);
    }

    @Test
    void afterAutomaticCompaction() {
        Table table = filled(1 << 30);
        table.write(change(table, RowKind.DELETE, DELETE));
        insert(table, AGAIN);
        for (int i = 0; i < 6; i++) {
            table.write(others(table, 2, 1));
            assertStartedAgain(table);
        }
    }

    @Test
    void withinOneCommitThatLosesARace() {
        Table table = filled(1 << 30);
        CommitMessage message = prepare(
                table,
                others(table, 1, 3),
                change(table, RowKind.DELETE, DELETE),
                change(table, RowKind.INSERT, AGAIN));
        table.write(others(table, 1, 1));
        table.newCommit().add(message).commit();
        assertStartedAgain(table);
    }

    @Test
    void aLateDeleteRemovesNothing() {
        assumeTrue(kind.contains("sequence-group"));
        Table table = filled(1 << 30);
        table.write(new BatchBuilder(table.schema().columns())
                .addRow(RowKind.UPDATE_BEFORE, row(1, null, null, 2))
                .addRow(RowKind.DELETE, row(1, null, null, 0))
                .addRow(RowKind.UPDATE_AFTER, AGAIN)
                .build());
        assertThat(read(table, Predicate.equal("k", 1)))
                .singleElement()
                .asString()
                .contains("1, 7, old");
    }

    @Test
    void withinOneCommitThatSpills() {
        Table table = filled(200_000);
        List<Batch> batches =
                new ArrayList<>(List.of(change(table, RowKind.DELETE, DELETE), change(table, RowKind.INSERT, AGAIN)));
        IntStream.range(0, 8).forEach(i -> batches.add(others(table, 2, 2000)));
        table.newCommit().add(prepare(table, batches.toArray(Batch[]::new))).commit();
        assertStartedAgain(table);
    }
}
