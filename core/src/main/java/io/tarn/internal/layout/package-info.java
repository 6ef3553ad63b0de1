/** Where a table's files lie, and what they are called. */
package io.tarn.internal.layout;
