package io.tarn.internal.lookup;

import io.tarn.data.Vector;
import java.util.List;

/**
 * A trimmed key that is being looked for: one row of some columns.
 *
 * @param hash the format's hash of it
 */
record Key(List<Vector> columns, int row, int hash) {}
