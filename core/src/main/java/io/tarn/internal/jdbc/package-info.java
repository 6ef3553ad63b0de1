/**
 * The JDBC catalog, in the tables that Paimon uses. {@code JdbcMetastore} keeps rows and directories in step,
 * {@code JdbcLocks} shares Paimon's locks, and {@code Dialect} holds what differs between databases.
 */
package io.tarn.internal.jdbc;
