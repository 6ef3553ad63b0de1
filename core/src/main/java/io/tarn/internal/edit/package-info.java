/**
 * Row-level changes. An {@code EditScan} identifies rows, an {@code EditWriter} turns changes into new files and marked
 * positions, and a {@code PendingEdit} commits those as an ordinary write with an amendment: {@code KeyConflicts} in a
 * primary-key table, and {@code RowRemoval} in an append table.
 */
package io.tarn.internal.edit;
