package io.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.BatchBuilder;
import io.tarn.schema.TableDefinition;
import io.tarn.table.Table;
import io.tarn.testing.spark.SqlScript;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Columns that other engines create, and Spark has no exact type for. */
final class ForeignTypesTest extends SparkFixture {
    private static final LocalDateTime MILLIS = LocalDateTime.parse("1969-12-31T23:59:59.999");

    private Table create(Field... columns) {
        return CATALOG.createTable(
                name("t"),
                TableDefinition.of(columns).withPrimaryKey(columns[0].name()).withOption("bucket", "4"));
    }

    @Test
    void readsAndWritesThemWithoutChangingAValue() {
        Table table = create(
                Field.of("at", DataTypes.timestamp(3)),
                Field.of("fine", DataTypes.array(DataTypes.timestamp(9))),
                Field.of("clock", DataTypes.time(3)),
                Field.of("bag", DataTypes.multiset(DataTypes.STRING)),
                Field.of("n", DataTypes.INT));
        List<Object> row = List.of(MILLIS, List.of(MILLIS.plusNanos(1000)), LocalTime.of(0, 0, 1), Map.of("x", 2), 1);
        table.write(
                new BatchBuilder(table.schema().columns()).add(row.toArray()).build());

        assertThat(rows("SELECT * FROM t WHERE clock = 1000 AND at < TIMESTAMP_NTZ '1969-12-31 23:59:59.9995'"))
                .containsExactly("1969-12-31 23:59:59.999|[1969-12-31 23:59:59.999001]|1000|{x -> 2}|1");
        sql("UPDATE t SET n = 2", "INSERT INTO t SELECT at, fine, clock, bag, n - 1 FROM t");

        assertThat(table.newScan().read().toRows()).containsExactly(row);
        assertThat(SqlScript.failureOf(
                        () -> SPARK.sql("INSERT INTO t (at) VALUES (TIMESTAMP_NTZ '2024-01-01 00:00:00.0001')")))
                .contains("Column at", "TIMESTAMP(3)");
    }

    @Test
    void neverWritesBackATimestampThatSparkHasCut() {
        Table table = create(
                Field.of("id", DataTypes.INT), Field.of("fine", DataTypes.timestamp(9)), Field.of("n", DataTypes.INT));
        table.write(new BatchBuilder(table.schema().columns())
                .add(1, MILLIS.plusNanos(1), 0)
                .build());

        assertThat(rows("SELECT id FROM t WHERE fine = TIMESTAMP_NTZ '1969-12-31 23:59:59.999'"))
                .containsExactly("1");
        assertThat(SqlScript.failureOf(() -> SPARK.sql("UPDATE t SET n = 1"))).contains("would cut a stored timestamp");
    }

    @Test
    void neverChangesARowByAKeyThatSparkHasPadded() {
        Table table = create(Field.of("code", DataTypes.character(3)), Field.of("n", DataTypes.INT));
        table.write(new BatchBuilder(table.schema().columns()).add("a", 0).build());

        assertThat(SqlScript.failureOf(() -> SPARK.sql("UPDATE t SET n = 1"))).contains("readSideCharPadding=false");
        sql(
                "SET spark.sql.readSideCharPadding=false",
                "DELETE FROM t WHERE n = 0",
                "RESET spark.sql.readSideCharPadding");

        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void copiesFixedLengthTextBesideNestedColumns() {
        sql(
                "CREATE TABLE t (id INT, c CHAR(3), v VARCHAR(5), s STRUCT<a: INT>, m MAP<STRING, ARRAY<INT>>)",
                "INSERT INTO t VALUES (1, 'a', 'b', struct(2), map('k', array(3)))",
                "INSERT INTO t SELECT id + 1, c, v, s, m FROM t WHERE id = 1");

        assertThat(rows("SELECT * FROM t"))
                .containsExactlyInAnyOrder("1|a  |b|{2}|{k -> [3]}", "2|a  |b|{2}|{k -> [3]}");
    }

    @Test
    void refusesTextThatIsNotUtf8() {
        sql("CREATE TABLE t (s STRING)");

        assertThat(SqlScript.failureOf(() -> SPARK.sql("INSERT INTO t VALUES (CAST(X'FF' AS STRING))")))
                .contains("Column s", "UTF-8");
    }
}
