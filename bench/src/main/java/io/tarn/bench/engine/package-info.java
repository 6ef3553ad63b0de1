/** What the workloads ask of a system, and the plumbing that both implementations share. */
package io.tarn.bench.engine;
