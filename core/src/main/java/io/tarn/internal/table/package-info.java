/** The table behind the API, which joins scans, writers, commits and compaction. */
package io.tarn.internal.table;
