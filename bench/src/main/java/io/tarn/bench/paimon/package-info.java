/** Paimon's side of the benchmark, through the fastest of its public calls. */
package io.tarn.bench.paimon;
