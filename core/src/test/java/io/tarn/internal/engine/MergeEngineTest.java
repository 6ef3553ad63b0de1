package io.tarn.internal.engine;

import static io.tarn.internal.engine.EngineTables.changes;
import static io.tarn.internal.engine.EngineTables.ints;
import static io.tarn.internal.engine.EngineTables.select;
import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.predicate.Predicate;
import io.tarn.table.CommitMessage;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeEngineTest {
    private static final String SUM = "merge-engine=aggregation fields.v.aggregate-function=sum";
    private static final String GROUPS =
            "merge-engine=partial-update fields.g.sequence-group=a fields.h.sequence-group=b";

    @TempDir
    Path warehouse;

    private Table create(String options, Field... values) {
        return TableFixtures.catalog(warehouse)
                .createTable(TableFixtures.NAME, EngineTables.definition(options, values));
    }

    @ParameterizedTest
    @ValueSource(strings = {"deduplicate", "partial-update", "aggregation"})
    void filtersComeAfterTheMerge(String engine) {
        Table table = create("merge-engine=" + engine, ints("v"));
        insert(table, row(1, 10), row(2, 5));
        insert(table, row(1, 20));

        assertThat(read(table, Predicate.equal("v", 10))).isEmpty();
        assertThat(read(table)).containsExactly(row(1, 20), row(2, 5));
    }

    @Test
    void aSumThatNoFileHoldsIsFound() {
        Table table = create(SUM, ints("v"));
        insert(table, row(1, 4));
        insert(table, row(1, 5));

        assertThat(read(table, Predicate.equal("v", 9))).containsExactly(row(1, 9));
    }

    @Test
    void unselectedColumnsStillDecide() {
        Table table = create(GROUPS + " partial-update.remove-record-on-sequence-group=h", ints("a", "g", "b", "h"));
        insert(table, row(1, 7, 2, 1, 5), row(2, 7, 2, 1, 5));
        insert(table, row(1, 3, 1, null, null));
        table.write(changes(table, RowKind.DELETE, row(1, null, null, null, 4), row(2, null, null, null, 5)));

        assertThat(select(table, "a")).containsExactly(row(7));
        assertThat(select(table)).hasSize(1);
    }

    @Test
    void groupsAdvanceSeparately() {
        Table table = create(GROUPS, ints("a", "g", "b", "h"));
        insert(table, row(1, 1, 5, 1, 5));
        insert(table, row(1, null, 6, 2, null));

        assertThat(read(table)).containsExactly(row(1, null, 6, 1, 5));
    }

    @ParameterizedTest
    @CsvSource({"sum, 2147483647, 1", "sum, -2147483648, -1", "product, 65536, 32768"})
    void anOverflowNamesItsKeyAndColumn(String function, int first, int second) {
        Table table = create("merge-engine=aggregation fields.v.aggregate-function=" + function, ints("v"));
        assertThat(table.schema().options()).containsEntry("fields.v." + function + ".fail-on-overflow", "true");

        assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(7, first), row(7, second)), "k=7", "'v'", "Widen");
        assertThat(table.latestSnapshot()).isEmpty();

        insert(table, row(7, first));
        insert(table, row(7, second));
        assertFails(ErrorCode.INVALID_DATA, () -> read(table), "k=7", "'v'");
    }

    @Test
    void aSumWrapsOnlyWhenTheTableSaysSo() {
        Table table = create(SUM + " fields.v.sum.fail-on-overflow=false", ints("v"));
        insert(table, row(1, Integer.MAX_VALUE), row(1, 1));

        assertThat(read(table)).containsExactly(row(1, Integer.MIN_VALUE));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 18, 38})
    void aDecimalOverflowAlwaysFails(int digits) {
        Table table = create(SUM + " fields.v.sum.fail-on-overflow=false", Field.of("v", DataTypes.decimal(digits, 0)));
        BigDecimal greatest = new BigDecimal("9".repeat(digits));

        assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(1, greatest), row(1, 1)), "k=1", "does not fit");
        for (BigDecimal extreme : List.of(greatest, greatest.negate())) {
            assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(1, extreme), row(1, extreme)), "does not fit");
        }
        insert(table, row(1, greatest.negate()), row(1, 1), row(1, -1), row(2, greatest), row(2, 0));
        assertThat(read(table)).containsExactly(row(1, greatest.negate()), row(2, greatest));
    }

    @Test
    void aNotNullColumnNeverBecomesNull() {
        Table table = create("merge-engine=aggregation", Field.of("v", DataTypes.INT.notNull()));
        insert(table, row(1, 5));
        table.write(changes(table, RowKind.UPDATE_BEFORE, row(1, 5)));
        table.planCompaction().run();

        assertThat(read(table)).containsExactly(row(1, 5));
    }

    @Test
    void rowsOfRacingWritersMergeAlikeBeforeAndAfterCompaction() {
        Table table = create(
                "sequence.field=ts rowkind.field=op", Field.of("ts", DataTypes.INT), Field.of("op", DataTypes.STRING));
        CommitMessage first =
                TableFixtures.prepare(table, TableFixtures.batch(table, row(1, 3, "+I"), row(2, 9, "+I")));
        CommitMessage second =
                TableFixtures.prepare(table, TableFixtures.batch(table, row(1, 3, "+u"), row(2, 8, "-D")));
        table.newCommit().add(first).commit();
        table.newCommit().add(second).commit();

        assertThat(read(table)).containsExactly(row(1, 3, "+u"), row(2, 9, "+I"));
        table.planCompaction().run();
        assertThat(read(table)).containsExactly(row(1, 3, "+u"), row(2, 9, "+I"));
    }

    @Test
    void mergedRowsThatAreWrittenAgainKeepTheirKinds() {
        Table table = create(
                SUM + " rowkind.field=op fields.op.ignore-retract=true fields.op.aggregate-function=last_value",
                Field.of("v", DataTypes.INT),
                Field.of("op", DataTypes.STRING));
        // These merge into an addition whose kind column is null.
        CommitMessage loser =
                TableFixtures.prepare(table, TableFixtures.batch(table, row(1, 2, "-U"), row(1, 3, "-U")));
        insert(table, row(1, 20, "+I"));
        table.newCommit().add(loser).commit();

        assertThat(select(table, "v")).containsExactly(row(15));
    }

    @Test
    void aRetractionOutlivesTheMoveOfItsFileToTheTop() {
        Table table = create("sequence.field=ts num-sorted-run.compaction-trigger=3", ints("ts"));
        BatchBuilder large = new BatchBuilder(table.schema().columns()).addRow(RowKind.DELETE, row(0, 9));
        new Random(1).ints(5000, 1, Integer.MAX_VALUE).forEach(key -> large.add(key, key));
        table.write(large.build());
        insert(table, row(0, 5));
        insert(table, row(0, 6));

        assertThat(TableFixtures.liveFiles(table)).hasSize(2);
        assertThat(read(table, Predicate.equal("k", 0))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ascending, 2, 1", "descending, 1, 2"})
    void sequenceFieldsOrderInTurnAndNullsLose(String order, int a, int b) {
        Table table = create("sequence.field=a,b sequence.field.sort-order=" + order, ints("a", "b"));
        insert(table, row(1, 2, 1), row(1, 1, 2), row(1, 1, 3));
        insert(table, row(1, a, null), row(1, null, 9));

        assertThat(read(table)).containsExactly(row(1, a, b));
    }

    @Test
    void oneKeyMayHaveAMillionVersionsInOneFlush() {
        Table table = create(SUM + " sequence.field=ts", ints("ts", "v"));
        BatchBuilder rows = new BatchBuilder(table.schema().columns());
        for (int ts = 1_000_000; ts > 0; ts--) {
            rows.add(1, ts, 1);
        }
        table.write(rows.build());

        assertThat(read(table)).containsExactly(row(1, 1_000_000, 1_000_000));
    }

    @Test
    void collectedArraysSurviveReusedBuffers() {
        Table table = create(
                "merge-engine=aggregation fields.v.aggregate-function=collect changelog-producer=lookup",
                Field.of("v", DataTypes.array(DataTypes.STRING)));
        int keys = 3 * Batch.DEFAULT_ROWS;
        for (String prefix : List.of("a", "b")) {
            table.write(Rows.batch(
                    table.schema().columns(),
                    IntStream.range(0, keys)
                            .mapToObj(k -> row(k, List.of(prefix + k)))
                            .toList()));
        }

        List<List<Object>> expected = IntStream.range(0, keys)
                .mapToObj(k -> row(k, List.of("a" + k, "b" + k)))
                .toList();
        assertThat(read(table)).isEqualTo(expected);
        assertThat(Changelogs.after(table, 0))
                .filteredOn(change -> change.get(0) == RowKind.UPDATE_AFTER)
                .map(change -> change.subList(1, 3))
                .isEqualTo(expected);
    }
}
