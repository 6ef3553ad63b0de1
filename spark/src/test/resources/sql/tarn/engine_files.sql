CREATE TABLE t (p STRING, a INT, b STRING) USING csv PARTITIONED BY (p)
  OPTIONS ('csv.field-delimiter' ';', 'format-table.implementation' 'engine');
SELECT * FROM t;
--> no rows
INSERT INTO t VALUES ('01', 1, 'x,y'), ('02', 2, 'z'), (NULL, 3, NULL);
INSERT OVERWRITE t PARTITION (p = '02') SELECT a * 10, b FROM t WHERE p = '02';
SELECT * FROM t;
--> 01|1|x,y
--> 02|20|z
--> null|3|null
SELECT * FROM text.`${location t}/p=01`;
--> 1;x,y
ALTER TABLE t SET TBLPROPERTIES ('format-table.implementation' = 'paimon');
SELECT * FROM t;
--> 01|1|x,y
--> 02|20|z
--> null|3|null
CREATE TABLE managed (a INT, p STRING) USING csv PARTITIONED BY (p)
  TBLPROPERTIES ('format-table.implementation' = 'engine', 'metastore.partitioned-table' = 'true');
--! cannot follow 'metastore.partitioned-table'
