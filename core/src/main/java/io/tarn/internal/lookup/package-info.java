/**
 * Lookup by key. A key's bucket is searched from its newest run to its oldest. Files are cached a block of rows at a
 * time: the keys on the heap, and the rows in a temporary file, so that a warm lookup is a binary search and one read.
 */
package io.tarn.internal.lookup;
