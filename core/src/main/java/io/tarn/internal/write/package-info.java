/**
 * From batches to data files. A batch is checked, its rows are routed to buckets and buffered by column, and a flush
 * sorts each buffer into a level-0 run. Nothing here changes the table: the result is a message for a commit.
 */
package io.tarn.internal.write;
