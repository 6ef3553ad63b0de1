/** Ordering rows by key. Sorting looks at the keys alone and yields positions; values are gathered afterwards. */
package io.tarn.internal.sort;
