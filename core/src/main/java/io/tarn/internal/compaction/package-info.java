/**
 * Keeping files few. A policy picks each bucket's files; a {@code CompactionTask} rewrites or moves them; one snapshot
 * commits the tasks whose inputs are still live.
 */
package io.tarn.internal.compaction;
