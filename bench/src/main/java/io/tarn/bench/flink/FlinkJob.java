package io.tarn.bench.flink;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A timed statement.
 *
 * @param target the least ratio of Paimon's time to Tarn's
 * @param fixture the table that it needs, which is made once
 * @param fresh the options of an empty table {@code t} that each run gets
 * @param ceiling the same job with no table: rows from memory, and a sink that discards them
 */
record FlinkJob(
        String name,
        String title,
        double target,
        Fixture fixture,
        @Nullable String fresh,
        String statement,
        @Nullable String ceiling) {
    static final String SUMS =
            "SELECT COUNT(*), SUM(l_orderkey), SUM(l_partkey), SUM(l_suppkey), SUM(CAST(l_linenumber AS BIGINT)), MAX(l_quantity), MAX(l_extendedprice),"
                    + " MAX(l_discount), MAX(l_tax), MAX(l_returnflag), MAX(l_linestatus), MAX(l_shipdate), MAX(l_commitdate), MAX(l_receiptdate),"
                    + " MAX(l_shipinstruct), MAX(l_shipmode), MAX(l_comment), SUM(CAST(l_quantity AS DOUBLE)) FROM ";

    private static final String KEYED = "'primary-key' = 'l_orderkey,l_linenumber', 'bucket' = '4'";
    private static final String TWO_SUMS = "SELECT SUM(l_partkey), MAX(l_extendedprice) FROM ";
    private static final String PROBES =
            "SELECT COUNT(*), SUM(d.l_partkey), MAX(d.l_comment) FROM (SELECT *, PROCTIME() AS arrival FROM changes) AS ";

    static final List<FlinkJob> ALL = List.of(
            new FlinkJob(
                    "append",
                    "Batch write, append table",
                    2,
                    Fixture.NONE,
                    "'bucket' = '-1'",
                    "INSERT INTO t SELECT * FROM ordered",
                    "INSERT INTO nowhere SELECT * FROM ordered"),
            new FlinkJob(
                    "load",
                    "Batch write, primary key, shuffled",
                    2,
                    Fixture.NONE,
                    KEYED,
                    "INSERT INTO t SELECT * FROM shuffled",
                    "INSERT INTO nowhere SELECT * FROM shuffled"),
            new FlinkJob(
                    "upsert",
                    "Streaming upsert, each key four times",
                    2,
                    Fixture.NONE,
                    KEYED,
                    SqlRunner.STREAM + "INSERT INTO t SELECT * FROM changes",
                    SqlRunner.STREAM + "INSERT INTO nowhere SELECT * FROM changes"),
            new FlinkJob("merge", "Merge-on-read of 5 runs", 2, Fixture.RUNS, null, SUMS + "runs", SUMS + "ordered"),
            new FlinkJob(
                    "compact",
                    "Full compaction of 5 runs",
                    2,
                    Fixture.RUNS,
                    null,
                    "CALL sys.compact(`table` => 'default.t')",
                    null),
            new FlinkJob(
                    "lookup",
                    "Lookup join by primary key",
                    2,
                    Fixture.DIMENSION,
                    null,
                    PROBES
                            + "f JOIN dimension FOR SYSTEM_TIME AS OF f.arrival AS d ON d.l_orderkey = f.l_orderkey AND d.l_linenumber = f.l_linenumber",
                    PROBES + "d"),
            new FlinkJob("scan", "Scan, all columns", 1.3, Fixture.PLAIN, null, SUMS + "plain", SUMS + "ordered"),
            new FlinkJob(
                    "narrow", "Scan, two columns", 1.3, Fixture.PLAIN, null, TWO_SUMS + "plain", TWO_SUMS + "ordered"));

    record Runs(int warmUp, int repeats) {}

    /** A query's time depends on how soon Flink's generated code is compiled, and a stream's on where its checkpoints fall. */
    Runs runs() {
        return statement.startsWith("SELECT") || statement.startsWith(SqlRunner.STREAM)
                ? new Runs(2, 5)
                : new Runs(1, 3);
    }

    enum Fixture {
        NONE,
        PLAIN,
        DIMENSION,
        /** All rows, and four upserts of a tenth. */
        RUNS;

        List<String> statements() {
            return switch (this) {
                case NONE -> List.of();
                case PLAIN -> List.of(create("plain", "'bucket' = '-1'"), "INSERT INTO plain SELECT * FROM ordered");
                case DIMENSION -> List.of(create("dimension", KEYED), "INSERT INTO dimension SELECT * FROM changes");
                case RUNS ->
                    Stream.concat(
                                    Stream.of(
                                            create("runs", KEYED + ", 'write-only' = 'true'"),
                                            "INSERT INTO runs SELECT * FROM ordered"),
                                    IntStream.rangeClosed(1, 4).mapToObj(Fixture::upsert))
                            .toList();
            };
        }

        private static String upsert(int version) {
            return "INSERT INTO runs SELECT l_orderkey, l_partkey, l_suppkey + " + version
                    + ", l_linenumber, l_quantity, l_extendedprice, l_discount, l_tax, l_returnflag,"
                    + " l_linestatus, l_shipdate, l_commitdate, l_receiptdate, l_shipinstruct, l_shipmode, l_comment FROM ordered WHERE MOD(l_partkey, 10) = "
                    + version;
        }
    }

    static String create(String table, String options) {
        return "CREATE TABLE " + table + " (" + InputRows.COLUMNS + ") WITH (" + options + ")";
    }

    /** Runs the job once. The answer of one that changes a table is that table's sums, and of a compaction its stored rows too. */
    Connector.Answer runOn(Connector connector) throws IOException {
        if (statement.startsWith("SELECT")) {
            return connector.run(statement);
        }
        if (fresh == null) {
            connector.copy("runs", "t");
        } else {
            connector.run(create("t", fresh));
        }
        Connector.Answer answer = new Connector.Answer(
                connector.run(statement).millis(),
                connector.run(SUMS + "t").rows()
                        + (fresh == null
                                ? connector
                                        .run("SELECT SUM(record_count) FROM t$files")
                                        .rows()
                                : ""));
        connector.run("DROP TABLE t");
        return answer;
    }
}
