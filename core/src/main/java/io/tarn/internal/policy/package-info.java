/** Row filters and column masks that a catalog imposes. Scans and lookups apply them as a {@code RowPolicy}. */
package io.tarn.internal.policy;
