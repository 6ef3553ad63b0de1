/** The benchmark of {@code tarn serve}. Paimon has no server, so its targets are absolute. */
package io.tarn.bench.server;
