/**
 * Deleting what nothing needs. Every cleanup takes the same steps: it gathers {@code Garbage}, lets {@code Keepers}
 * strike out what any snapshot, tag or branch uses, removes the snapshot or tag itself, asks the keepers again, and only
 * then deletes files. Whoever makes a tag or branch writes it first and then checks that its source is still there, so
 * one of the two always sees the other. A crash leaves only unreferenced files, which orphan removal finds.
 */
package io.tarn.internal.cleanup;
