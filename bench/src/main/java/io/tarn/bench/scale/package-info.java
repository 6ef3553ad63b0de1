/** Looks for cliffs: the commands and the REST clients, on tables that differ tenfold in one dimension. */
package io.tarn.bench.scale;
