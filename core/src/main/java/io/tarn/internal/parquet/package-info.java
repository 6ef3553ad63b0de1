/** Parquet data files, with page coders of Tarn's own that work a batch at a time and need no Hadoop. */
package io.tarn.internal.parquet;
