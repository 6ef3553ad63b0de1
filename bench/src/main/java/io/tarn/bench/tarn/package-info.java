/** Tarn's side of the benchmark. */
package io.tarn.bench.tarn;
