/**
 * Whole jobs, each written once for the command line and any other caller: {@link io.tarn.operation.Load} brings files
 * into a table, and {@link io.tarn.operation.Export} writes rows to a file.
 */
package io.tarn.operation;
