/**
 * Lookup by key. A key's bucket is searched from its newest run to its oldest. Files are cached a block of rows at a
 * time: the keys on the heap with a hash table, and the rows there too or in a temporary file. A join may instead
 * use {@code HashedRows}, a copy of a whole table that the tasks of a process share.
 */
package io.tarn.internal.lookup;
