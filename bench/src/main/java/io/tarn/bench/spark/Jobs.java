package io.tarn.bench.spark;

import io.tarn.bench.cluster.Answer;
import io.tarn.bench.cluster.Contender;
import io.tarn.bench.cluster.Timings;
import io.tarn.bench.workload.Directories;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes, changes, reads and compacts {@code lineitem}. */
record Jobs(SparkProcess spark, TpchData data, Path directory) implements Suite {
    private static final String SCAN = "Plain scan, all columns";
    private static final String NARROW_SCAN = "Plain scan, two columns";
    private static final String KEYED = TpchData.keyed("lineitem");

    /** Touches every value, with as little work as Spark can do on it. */
    private static final String ALL_COLUMNS = """
            SELECT count(*), sum(l_orderkey), sum(l_partkey), sum(l_suppkey), sum(l_linenumber), max(l_quantity),
            max(l_extendedprice), max(l_discount), max(l_tax), max(l_shipdate), max(l_commitdate), max(l_receiptdate),
            sum(octet_length(l_returnflag) + octet_length(l_linestatus) + octet_length(l_shipinstruct)
            + octet_length(l_shipmode) + octet_length(l_comment)) FROM\s""";

    @Override
    public void prepare() {
        for (Contender connector : Contender.CONNECTORS) {
            create(connector, "runs", KEYED + ", 'write-only' = 'true'");
            spark.run(connector, "INSERT INTO runs SELECT * FROM " + data.file("lineitem"));
            upsert(connector, "runs", TpchData.CHANGES - 1);
        }
    }

    @Override
    public void round(Timings timings) {
        Contender.CONNECTORS.forEach(connector -> appendAndScan(connector, timings));
        Contender.CONNECTORS.forEach(connector -> loadAndChange(connector, timings));
        Contender.CONNECTORS.forEach(connector -> mergeAndCompact(connector, timings));
    }

    private void appendAndScan(Contender connector, Timings timings) {
        create(connector, "t", "'bucket' = '-1'");
        timings.add(
                "Append write",
                connector,
                spark.run(connector, "INSERT INTO t SELECT * FROM " + data.file("lineitem"))
                        .millis());
        read(SCAN, connector, ALL_COLUMNS + "t", timings);
        read(NARROW_SCAN, connector, "SELECT sum(l_partkey), max(l_shipdate) FROM t", timings);
        checkAndDrop("appended", connector, timings);
    }

    private void loadAndChange(Contender connector, Timings timings) {
        create(connector, "t", KEYED);
        timings.add(
                "Primary-key write, shuffled",
                connector,
                spark.run(connector, "INSERT INTO t SELECT * FROM " + data.file("shuffled"))
                        .millis());
        timings.add("Five upserts of 10%, with compaction", connector, upsert(connector, "t", TpchData.CHANGES));
        checkAndDrop("upserted", connector, timings);
    }

    private void mergeAndCompact(Contender connector, Timings timings) {
        Path database = directory.resolve(connector.key()).resolve("bench.db");
        Directories.copy(database.resolve("runs"), database.resolve("t"));
        read("Merge-on-read of 5 runs", connector, ALL_COLUMNS + "t", timings);
        timings.add(
                "Full compaction of 5 runs",
                connector,
                spark.run(connector, "CALL sys.compact(table => 'bench.t')").millis());
        timings.check(
                "levels",
                connector,
                spark.run(connector, "SELECT DISTINCT level FROM `t$files`").rows());
        String merge = "MERGE INTO t USING " + data.file("merge")
                + " s ON t.l_orderkey = s.l_orderkey AND t.l_linenumber = s.l_linenumber"
                + " WHEN MATCHED THEN UPDATE SET l_comment = s.l_comment, l_quantity = t.l_quantity + s.l_quantity WHEN NOT MATCHED THEN INSERT *";
        timings.add("MERGE INTO of 10%", connector, spark.run(connector, merge).millis());
        checkAndDrop("merged", connector, timings);
    }

    private void create(Contender connector, String table, String properties) {
        spark.run(
                connector,
                "CREATE TABLE " + table + " TBLPROPERTIES (" + properties + ") AS SELECT * FROM "
                        + data.file("lineitem") + " LIMIT 0");
    }

    private double upsert(Contender connector, String table, int changes) {
        return IntStream.range(0, changes)
                .mapToDouble(change -> spark.run(
                                connector, "INSERT INTO " + table + " SELECT * FROM " + data.file("change" + change))
                        .millis())
                .sum();
    }

    /** Reads are short, so each round has two. */
    private void read(String name, Contender connector, String query, Timings timings) {
        for (int i = 0; i < 2; i++) {
            Answer answer = spark.run(connector, query);
            timings.add(name, connector, answer.millis());
            timings.check(name, connector, answer.rows());
        }
    }

    private void checkAndDrop(String state, Contender connector, Timings timings) {
        timings.check(
                state,
                connector,
                spark.run(connector, "SELECT count(*), bit_xor(xxhash64(*)) FROM t")
                        .rows());
        spark.run(connector, "DROP TABLE t");
    }

    @Override
    public String report(Timings timings) {
        StringBuilder table = new StringBuilder(
                "| Job | Tarn, ms | Paimon, ms | Ratio | Target | Verdict |\n|---|---|---|---|---|---|\n");
        for (String name : timings.cases()) {
            double tarn = timings.median(name, Contender.TARN);
            double paimon = timings.median(name, Contender.PAIMON);
            double target = name.equals(SCAN) || name.equals(NARROW_SCAN) ? 1.3 : 2;
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %.0f | %.0f | %.2fx | %.1fx | %s |%n",
                    name,
                    tarn,
                    paimon,
                    paimon / tarn,
                    target,
                    paimon / tarn >= target ? "met" : "**missed**"));
        }
        return table.toString();
    }
}
