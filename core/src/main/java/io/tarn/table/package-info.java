/**
 * Reading and changing a table. A {@link io.tarn.table.Scan} plans {@link io.tarn.table.Split}s and reads them; a
 * {@link io.tarn.table.TableWriter} turns batches into files and a {@link io.tarn.table.CommitMessage}; a
 * {@link io.tarn.table.Commit} publishes messages. Splits and messages can travel between processes.
 */
package io.tarn.table;
