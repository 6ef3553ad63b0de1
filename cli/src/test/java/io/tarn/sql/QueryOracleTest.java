package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.Rows;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries of many shapes give what DuckDB gives on its own copy of the same tables. */
class QueryOracleTest {
    private static final String TABLES = """
            CREATE TABLE customer AS SELECT i::INT AS ck, 'name ' || i AS name, (i % 7)::INT AS nation,
              (i * 37 % 500 / 4)::DECIMAL(9, 2) AS balance FROM range(60) r(i);
            CREATE TABLE orders AS SELECT i AS ok, (i * 13 % 70)::INT AS ck, DATE '1995-01-01' + (i * 7 % 400)::INT AS day,
              ['HIGH', 'LOW', NULL][i % 3 + 1] AS priority FROM range(3000) r(i);
            CREATE TABLE item AS SELECT i // 4 AS ok, (i % 4)::INT AS line, (i * 31 % 50)::INT AS part, (i % 9 + 1)::INT AS quantity,
              (i * 17 % 9000 / 10)::DECIMAL(12, 2) AS price, DATE '1995-01-01' + (i * 3 % 450)::INT AS shipped,
              {'mode': ['AIR', 'RAIL'][i % 2 + 1], 'legs': range(i % 3)} AS route FROM range(11000) r(i);
            """;

    private static TestSql sql;
    private static Oracle oracle;

    @BeforeAll
    static void createTables(@TempDir Path warehouse) throws SQLException {
        sql = new TestSql(warehouse);
        sql.run(TABLES);
        oracle = new Oracle();
        oracle.execute(TABLES);
    }

    @AfterAll
    static void closeOracle() throws SQLException {
        oracle.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM item",
                "TABLE customer",
                "SELECT count(*) FROM item",
                "SELECT ok, sum(price), day FROM customer c, orders JOIN item USING (ok) WHERE c.ck = orders.ck AND nation = 3"
                        + " AND day < '1995-06-01' AND shipped > '1995-06-01' GROUP BY ALL ORDER BY 2 DESC, 1 LIMIT 10",
                "SELECT priority, count(*) FROM orders o WHERE day >= '1995-07-01' AND EXISTS"
                        + " (FROM item WHERE item.ok = o.ok AND shipped < o.day) GROUP BY 1",
                "SELECT n, count(*) FROM (SELECT c.ck, count(ok) n FROM customer c LEFT JOIN orders o ON c.ck = o.ck"
                        + " AND priority NOT LIKE 'H%' AND nation < 3 GROUP BY 1) GROUP BY n",
                "SELECT c.ck, o.ok FROM customer c FULL JOIN orders o ON c.ck = o.ck AND day < '1995-01-09' WHERE nation IS NULL",
                "SELECT sum(price) FROM item a WHERE part < 9 AND quantity < (SELECT avg(quantity) FROM item b WHERE b.part = a.part)",
                "SELECT count(*) FROM item a WHERE NOT EXISTS (FROM item b WHERE b.ok = a.ok AND b.line <> a.line AND b.quantity > 7)",
                "SELECT sum(price) FROM item, orders WHERE (item.ok = orders.ok AND part = 3 AND priority = 'LOW')"
                        + " OR (item.ok = orders.ok AND part = 9 AND priority = 'HIGH')",
                "SELECT ck FROM customer WHERE ck NOT IN (SELECT ck FROM orders WHERE ok < 20)",
                "WITH r AS (SELECT part, sum(price) s FROM item GROUP BY 1) FROM r WHERE s = (SELECT max(s) FROM r)",
                "WITH c AS NOT MATERIALIZED (FROM customer) SELECT a.ck, b.name FROM c a, c b WHERE a.ck = 1 AND b.nation = 2",
                "WITH customer AS (SELECT ck + 1 AS ck FROM customer WHERE nation = 1) FROM CUSTOMER WHERE ck > 9",
                "SELECT ck FROM (WITH orders AS (SELECT 5 AS ck) FROM orders) UNION ALL SELECT ck FROM orders WHERE ok = 3",
                "WITH RECURSIVE chain(k) AS (SELECT 1 UNION SELECT ck FROM chain JOIN orders ON ok = k WHERE ck > 0) FROM chain",
                "SELECT nullif((SELECT max(ck) FROM customer WHERE nation = 2), 0) AS n",
                "SELECT ck FROM customer WHERE (SELECT min(quantity) FROM item) BETWEEN ck - 2 AND ck",
                "SELECT * FROM item QUALIFY row_number() OVER (PARTITION BY part ORDER BY price, ok, line) = 1",
                "SELECT ok FROM orders QUALIFY count(*) OVER (PARTITION BY ck) = 42",
                "SELECT count(DISTINCT ck), count(DISTINCT day), priority FROM orders GROUP BY ROLLUP (priority)",
                "SELECT * FROM item ORDER BY price DESC, ok, line LIMIT 5",
                "SELECT route.mode, sum(len(route.legs)) FROM item WHERE route.mode <> 'SEA' GROUP BY 1",
                "SELECT c.ck, top.day FROM customer c, LATERAL (SELECT day FROM orders WHERE ck = c.ck ORDER BY day LIMIT 1) top",
                "SELECT ck FROM customer WHERE nation = 1 EXCEPT SELECT ck FROM orders WHERE ok < 30",
                "SELECT x FROM c: customer, (VALUES (1), (2)) v(x) WHERE c.ck = x",
                "SELECT b FROM customer AS t(a, b) WHERE a = 4",
                "SELECT customer FROM customer WHERE ck < 3",
                "SELECT COLUMNS('n.*') FROM customer WHERE false",
                "FROM (PIVOT orders ON priority USING count(*) GROUP BY ck) WHERE ck = 3",
                "PIVOT orders ON priority IN ('LOW') USING max(day) GROUP BY ck",
                "UNPIVOT (SELECT ck, nation FROM customer) ON ck, nation",
                "SELECT column_name, max FROM (SUMMARIZE customer)"
            })
    void agreesWithDuckDb(String query) throws SQLException {
        assertThat(Rows.sorted(sql.run(Oracle.asText(query))))
                .isEqualTo(Rows.sorted(oracle.rows(Oracle.asText(query))));
    }
}
