/** Verifying a table: its history's metadata first, and then each file that this names, once. */
package io.tarn.internal.check;
