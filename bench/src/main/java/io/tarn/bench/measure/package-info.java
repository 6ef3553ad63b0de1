/** Timing, warming up and profiling. Nothing here knows what is being measured. */
package io.tarn.bench.measure;
