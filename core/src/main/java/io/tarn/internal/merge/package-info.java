/**
 * Merging the versions of each key. The write buffer, reads and compaction all do it the same way: put rows side by
 * side, oldest first, sort their keys, pick a position for each key, and gather the columns.
 */
package io.tarn.internal.merge;
