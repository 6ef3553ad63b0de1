/** The benchmark of Tarn beside Apache Paimon, which {@code scripts/bench} runs. docs/performance.md gives the method. */
package io.tarn.bench;
