/**
 * The system tables, such as {@code t$files}. Each is a {@link io.tarn.internal.scan.RowSource} behind the one
 * {@code SystemTable}, so selection, filters and time travel work as on any table.
 */
package io.tarn.internal.system;
