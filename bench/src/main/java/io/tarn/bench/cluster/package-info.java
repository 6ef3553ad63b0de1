/** What the benchmarks of Flink and of Spark share. */
package io.tarn.bench.cluster;
