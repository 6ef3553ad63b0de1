/**
 * Runs a query on DuckDB over tables that Tarn reads.
 *
 * <p>DuckDB scans an Arrow stream once and pushes nothing into it, so a {@link io.tarn.sql.engine.Query} is planned
 * twice. Each table reference gets a schema of its own with one view in it. The view first stands over an empty table,
 * and DuckDB's plan for that shows the columns and filters of each scan. Then it stands over a stream of just those
 * columns and rows. DuckDB filters again, so leaving a filter out is always safe.
 */
package io.tarn.sql.engine;
