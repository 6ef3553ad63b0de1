/**
 * Turns SQL text into {@link io.tarn.sql.parse.Statement}s. Definitions and the clauses of a write are parsed here;
 * queries and expressions stay {@link io.tarn.sql.parse.Fragment}s of tokens, for the query engine to parse.
 */
package io.tarn.sql.parse;
