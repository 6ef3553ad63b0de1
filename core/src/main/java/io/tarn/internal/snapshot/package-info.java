/** Snapshot files with the hints that save listing them, and the files of tags, branches, consumers and streams. */
package io.tarn.internal.snapshot;
