-- A tour of Tarn:  ./tarn sql -f examples/tour.sql
-- It makes two tables in the database tarn_tour, and leaves them for you to explore.

CREATE DATABASE IF NOT EXISTS tarn_tour;
USE tarn_tour;

-- Start afresh if the tour has run before.
DROP TABLE IF EXISTS stations;
DROP TABLE IF EXISTS rainfall;

-- A table without a primary key keeps every row that it is given.
CREATE TABLE stations (station STRING NOT NULL, valley STRING, height_m INT);

INSERT INTO stations VALUES
  ('Seathwaite', 'Borrowdale', 129),
  ('Honister', 'Borrowdale', 358),
  ('Blea Tarn', 'Langdale', 190);

-- A table with a primary key keeps the latest row for each key. Each partition has files of its own.
CREATE TABLE rainfall (
  day DATE,
  station STRING,
  mm DECIMAL(5, 1) COMMENT 'Rain in 24 hours',
  PRIMARY KEY (day, station) NOT ENFORCED
) PARTITIONED BY (day);

INSERT INTO rainfall VALUES
  ('2026-03-01', 'Seathwaite', 41.2),
  ('2026-03-01', 'Honister', 560.0),
  ('2026-03-01', 'Blea Tarn', 18.5),
  ('2026-03-02', 'Seathwaite', 7.4),
  ('2026-03-02', 'Honister', NULL);

-- So an INSERT is an upsert. This one corrects a slip at Honister and adds a late reading.
INSERT INTO rainfall VALUES
  ('2026-03-01', 'Honister', 56.0),
  ('2026-03-02', 'Blea Tarn', 3.1);

SELECT * FROM rainfall ORDER BY day, station;

-- Queries are DuckDB's SQL, with joins, aggregates and windows.
SELECT valley, count(mm) AS readings, sum(mm) AS total_mm, arg_max(station, mm) AS wettest
FROM rainfall JOIN stations USING (station)
GROUP BY valley
ORDER BY total_mm DESC;

-- Tarn reads only the columns and files that a query needs.
EXPLAIN SELECT sum(mm) FROM rainfall WHERE day = '2026-03-02';

-- A tag keeps the table as it is now.
CALL sys.create_tag('rainfall', 'first_draft');

-- UPDATE, DELETE and MERGE work with or without a primary key. Each is one commit.
UPDATE stations SET height_m = 191 WHERE station = 'Blea Tarn';

MERGE INTO rainfall AS r
USING (VALUES (DATE '2026-03-02', 'Honister', 9.9), (DATE '2026-03-03', 'Honister', 0.4)) AS late(day, station, mm)
ON r.day = late.day AND r.station = late.station
WHEN MATCHED AND r.mm IS NULL THEN UPDATE SET mm = late.mm
WHEN NOT MATCHED THEN INSERT *;

-- Time travel reads a tag, a snapshot or a time. These are the rows that the merge brought.
SELECT * FROM rainfall
EXCEPT
SELECT * FROM rainfall VERSION AS OF 'first_draft'
ORDER BY day;

-- An overwrite replaces the partitions that it writes to, in one commit. The other days stay.
INSERT OVERWRITE rainfall PARTITION (day = '2026-03-02')
SELECT station, 0 FROM stations;

SELECT day, count(*) AS readings, sum(mm) AS total_mm FROM rainfall GROUP BY day ORDER BY day;

DESCRIBE rainfall;
