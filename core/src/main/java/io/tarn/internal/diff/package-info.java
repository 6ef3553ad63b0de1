/**
 * The exact difference between two snapshots. {@code DiffPlanner} leaves out the files that both share. A
 * {@code DiffSplit} compares the rest: side by side if each side is one bucket in key order, else by hash.
 */
package io.tarn.internal.diff;
