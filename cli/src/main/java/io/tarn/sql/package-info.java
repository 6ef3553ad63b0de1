/**
 * SQL over a catalog. {@link io.tarn.sql.SqlSession} is the entry point: it parses each statement, resolves its names,
 * runs queries on the engine, and reads and writes tables through the table API.
 */
package io.tarn.sql;
