/**
 * Whole jobs, each written once for the command line, the procedures and the server. {@code Load} and {@code Export}
 * move rows from and to files. {@code Status}, {@code Check}, {@code Diff} and {@code Preview} look at a table, and
 * {@code History}, {@code Upkeep}, {@code Reorganise} and {@code TablePartitions} look after it.
 */
package io.tarn.operation;
