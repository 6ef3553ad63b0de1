package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tarn and Paimon take turns on bucketed append, cross-partition and postponed tables, and after a rescale. */
class BucketModesTest extends BothEngines {
    private static TableDefinition with(TableDefinition definition, String options) {
        return definition.withOptions(TableFixtures.options(options));
    }

    @ParameterizedTest
    @CsvSource({
        "APPEND, bucket=3 bucket-key=k",
        "APPEND, bucket=3 bucket-key=k bucket-function.type=mod",
        "FIXED_BUCKETS, bucket-function.type=mod deletion-vectors.enabled=true",
        "FIXED_BUCKETS, bucket-function.type=hive changelog-producer=lookup"
    })
    void fixedBucketsTakeTurnsAndGoOnAfterARescale(TableKind kind, String options) throws Exception {
        SharedTable table = new SharedTable(NAME, with(kind.simple(), options), 1, tarn, paimon);
        table.takeTurns(20);
        Reorganise.rescale(tarn.catalog(), NAME, Predicate.and(), 5);
        table.verify();
        table.write(paimon, 20);
        table.write(tarn, 20);
        table.verify();
    }

    @Test
    void hiveHashesEveryTypeAlike() throws Exception {
        TableDefinition definition = TableKind.FIXED_BUCKETS.of(
                DataTypes.BIGINT,
                DataTypes.INT,
                List.of(
                        Field.of("s", DataTypes.STRING),
                        Field.of("d", DataTypes.decimal(10, 2)),
                        Field.of("w", DataTypes.decimal(30, 3)),
                        Field.of("t", DataTypes.TINYINT),
                        Field.of("b", DataTypes.BOOLEAN)));
        SharedTable table = new SharedTable(
                NAME,
                with(
                        definition.withPrimaryKey("k", "p", "s", "d", "w", "t", "b"),
                        "bucket=7 bucket-function.type=hive"),
                2,
                tarn,
                paimon);
        table.write(paimon, 100);
        table.write(tarn, 100);
        table.verify();
    }

    @Test
    void aBucketKeepsTheOrderOfWrites() throws Exception {
        tarn.create(NAME, with(TableKind.APPEND.simple(), "bucket=1 bucket-key=k"));
        List<List<Object>> written = new ArrayList<>();
        for (int turn = 0; turn < 9; turn++) {
            List<List<Object>> rows = List.of(row(-turn, 0, "a"), row(turn, 0, "b"));
            (turn % 2 == 0 ? tarn : paimon).write(NAME, Change.inserts(rows));
            written.addAll(rows);
            if (turn % 3 == 2) {
                (turn % 2 == 0 ? tarn : paimon).compact(NAME);
            }
            assertThat(paimon.read(NAME)).isEqualTo(written);
            assertThat(tarn.read(NAME)).isEqualTo(written);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "merge-engine=deduplicate, 2, c",
        "deletion-vectors.enabled=true changelog-producer=lookup, 2, c",
        "changelog-producer=input, 2, c",
        "merge-engine=partial-update, 0, c",
        "merge-engine=aggregation fields.v.aggregate-function=max, 0, c",
        "merge-engine=first-row, 0, a"
    })
    void eachFindsTheOthersKeysAcrossPartitions(String options, int partition, String value) throws Exception {
        tarn.create(NAME, with(TableKind.DYNAMIC_BUCKETS.simple().withPrimaryKey("k"), options));
        tarn.write(NAME, Change.inserts(List.of(row(1, 0, "a"))));
        connector.write(NAME, Change.inserts(List.of(row(1, 1, "b"), row(2, 0, "a"))));
        tarn.write(NAME, Change.inserts(List.of(row(1, 2, "c"), row(2, 1, "b"))));
        connector.write(NAME, Change.inserts(List.of(row(2, 2, "c"))));
        assertBothRead(List.of(row(1, partition, value), row(2, partition, value)), Predicate.and());
    }

    @ParameterizedTest
    @ValueSource(strings = {"changelog-producer=none", "changelog-producer=input", "deletion-vectors.enabled=true"})
    void pendingRowsOfBothArePlacedInOrder(String options) throws Exception {
        tarn.create(NAME, with(TableKind.FIXED_BUCKETS.simple(), "bucket=-2 postpone.default-bucket-num=2 " + options));
        tarn.write(NAME, Change.inserts(List.of(row(1, 0, "a"), row(2, 0, "a"))));
        paimon.write(
                NAME,
                List.of(
                        new Change(RowKind.DELETE, row(2, 0, "a")),
                        new Change(RowKind.INSERT, row(3, 0, "b")),
                        new Change(RowKind.INSERT, row(1, 0, "b"))));
        Table pending = tarn.catalog().table(NAME).withOptions(Map.of("postpone.batch-write-fixed-bucket", "false"));
        TableFixtures.insert(pending, row(3, 0, "c"));
        assertBothRead(List.of(row(1, 0, "a"), row(2, 0, "a")), Predicate.and());
        tarn.compact(NAME);
        assertBothRead(List.of(row(1, 0, "b"), row(3, 0, "c")), Predicate.and());
        assertBothRead(List.of(row(3, 0, "c")), Predicate.equal("k", 3));
    }
}
