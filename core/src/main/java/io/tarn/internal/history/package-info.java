/** Naming, forking and rewinding a table's history. */
package io.tarn.internal.history;
