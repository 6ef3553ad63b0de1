package io.tarn.sql.parse;

import io.tarn.internal.filter.Filter;
import io.tarn.testing.fuzz.TextFuzzTarget;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;

/** Scripts, statements with their clauses and types, and conditions on partitions. */
final class SqlFuzzTest extends TextFuzzTarget {
    private static final String CONDITION = "?";
    private static final RowType PARTITION =
            RowType.of(Field.of("day", DataTypes.DATE), Field.of("n", DataTypes.INT), Field.of("s", DataTypes.STRING));

    @Override
    protected List<String> examples() {
        return """
CREATE DATABASE IF NOT EXISTS db COMMENT 'text' WITH ('key' = 'value'); USE db; DROP DATABASE IF EXISTS db CASCADE
ALTER DATABASE db RESET ('key')
CREATE TABLE db.t (a BIGINT NOT NULL COMMENT 'x', `b c` DECIMAL(10, 2) DEFAULT 1.5, "d" TIMESTAMP(3) WITH LOCAL TIME ZONE, PRIMARY KEY (a) NOT ENFORCED) PARTITIONED BY (a) WITH ('bucket' = '2')
CREATE TABLE t (a ARRAY<MAP<STRING, ROW<x INT, y VARCHAR(5)>>>, d MULTISET<DATE>)
CREATE TABLE t (PRIMARY KEY (a)) AS SELECT 1 AS a /* note */ -- more
ALTER TABLE t ADD note STRING AFTER total; ALTER TABLE t RENAME total TO amount; ALTER TABLE t MODIFY a.b BIGINT
ALTER TABLE t ALTER COLUMN a SET DEFAULT 'x'; ALTER TABLE t DROP PARTITION (day = '2024-01-01')
INSERT OVERWRITE t PARTITION (day = DATE '2024-01-01', n = -1) (a, b) VALUES (1, E'a\\n'), (2, $$b$$)
UPDATE t AS x SET a = (1 + 2), b = CASE WHEN a > 1 THEN 'x' END FROM u WHERE x.a = u.a
DELETE FROM t USING u WHERE t.a IN (SELECT a FROM u); TRUNCATE TABLE t
MERGE INTO t USING (SELECT 1 AS a) s ON t.a = s.a WHEN MATCHED AND s.a > 0 THEN UPDATE SET b = 1 WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (a) VALUES (s.a)
CALL sys.compact(`table` => 'db.t', partitions => 'n=1', dry_run => true); CALL sys.rollback_to('t', 3)
CREATE OR REPLACE VIEW v (a) COMMENT 'x' AS WITH c AS (SELECT 1) SELECT * FROM c; DROP VIEW v
SHOW TABLES; SHOW CREATE TABLE t; SHOW PARTITIONS t; DESCRIBE t; SET 'a' = 'b'; RESET 'a'; EXPLAIN SELECT 1
?day >= '2024-01-01' AND NOT (n IN (1, -2) OR s IS NOT NULL)
?n BETWEEN 1 AND 5 OR s <> 'x'
""".lines().toList();
    }

    @Override
    protected void parse(String text) {
        if (text.startsWith(CONDITION)) {
            Filter.bind(Condition.parse(text.substring(1), PARTITION, "column"), PARTITION);
            return;
        }
        Script script = new Script(Source.of(text));
        for (Fragment statement = script.next(); statement != null; statement = script.next()) {
            StatementParser.parse(statement);
        }
    }
}
