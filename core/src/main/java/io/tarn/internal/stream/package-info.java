/**
 * Reading what snapshots changed. {@code ChangeFiles} finds one snapshot's changes. {@code SnapshotStream} follows
 * them as they come, and {@code IncrementalRead} takes those of a range as a batch.
 */
package io.tarn.internal.stream;
