package io.tarn.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.bench.cluster.Answer;
import io.tarn.bench.cluster.Contender;
import io.tarn.bench.cluster.Timings;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The 22 queries of TPC-H. The connectors read primary-key tables, of which the large ones were upserted twice and not
 * compacted. Spark's own reader has the resulting rows in plain Parquet.
 */
record Queries(SparkProcess spark, TpchData data) implements Suite {
    private static final int COUNT = 22;

    /** The column that the upserts change in each table that has them. */
    private static final Map<String, String> CHANGED = Map.of(
            "lineitem", "l_quantity", "orders", "o_totalprice", "partsupp", "ps_supplycost", "customer", "c_acctbal");

    @Override
    public void prepare() {
        for (String table : TpchData.tables()) {
            String rows = data.file(table);
            for (Contender connector : Contender.CONNECTORS) {
                spark.run(
                        connector,
                        "CREATE TABLE " + table + " TBLPROPERTIES (" + TpchData.keyed(table) + ") AS SELECT * FROM "
                                + rows);
            }
            String plain = CHANGED.containsKey(table) ? upsert(table) : "SELECT * FROM " + rows;
            spark.run(
                    Contender.PARQUET,
                    "CREATE TABLE " + table + " USING parquet OPTIONS (compression 'zstd') AS " + plain);
        }
    }

    /** Adds 1 to a tenth of the rows, twice, and returns a query for the result. */
    private String upsert(String table) {
        String column = CHANGED.get(table);
        String tenth = "pmod(hash(" + TpchData.keyOf(table) + "), 10)";
        String columns =
                spark.run(Contender.PARQUET, "DESCRIBE QUERY SELECT * FROM " + data.file(table)).rows().stream()
                        .map(row -> row.substring(0, row.indexOf('|')))
                        .map(name -> name.equals(column)
                                ? "CAST(" + name + " + if(" + tenth + " < 2, 1, 0) AS DECIMAL(15, 2)) AS " + name
                                : name)
                        .collect(Collectors.joining(", "));
        String result = "SELECT " + columns + " FROM " + data.file(table);
        for (int change = 0; change < 2; change++) {
            for (Contender connector : Contender.CONNECTORS) {
                spark.run(connector, "INSERT INTO " + table + " " + result + " WHERE " + tenth + " = " + change);
            }
        }
        return result;
    }

    @Override
    public void round(Timings timings) {
        for (int number = 1; number <= COUNT; number++) {
            for (Contender contender : Contender.values()) {
                Answer answer = spark.run(contender, text(number));
                timings.add("Q" + number, contender, answer.millis());
                timings.check("Q" + number, contender, answer.rows());
            }
        }
    }

    /** As the generator's library spells it, with the view of query 15 as a common table expression. */
    private static String text(int number) {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            return new String(text.readAllBytes(), UTF_8)
                    .replaceAll("--.*", "")
                    .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                    .replaceAll("decimal '(.*?)'", "$1")
                    .replace(";", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String report(Timings timings) {
        StringBuilder table = new StringBuilder(
                "| Query | Tarn, ms | Paimon, ms | Plain Parquet, ms | Paimon over Tarn | Parquet over Tarn |\n|---|---|---|---|---|---|\n");
        timings.cases().forEach(name -> table.append(row(name, contender -> timings.median(name, contender))));
        return table
                + row(
                        "All",
                        contender -> timings.cases().stream()
                                .mapToDouble(name -> timings.median(name, contender))
                                .sum());
    }

    private static String row(String name, ToDoubleFunction<Contender> millis) {
        double tarn = millis.applyAsDouble(Contender.TARN);
        double paimon = millis.applyAsDouble(Contender.PAIMON);
        double parquet = millis.applyAsDouble(Contender.PARQUET);
        return String.format(
                Locale.ROOT,
                "| %s | %.0f | %.0f | %.0f | %.2fx | %.2fx |%n",
                name,
                tarn,
                paimon,
                parquet,
                paimon / tarn,
                parquet / tarn);
    }
}
