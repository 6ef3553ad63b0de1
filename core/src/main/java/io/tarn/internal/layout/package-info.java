/** Where a table's files lie, what they are called, and how their directory moves. */
package io.tarn.internal.layout;
