/** The seam between column batches and the bytes of a data file. Each file format implements it. */
package io.tarn.internal.format;
