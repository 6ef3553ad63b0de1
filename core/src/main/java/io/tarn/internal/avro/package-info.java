/**
 * Avro container files, without generic records. Callers code their fields in the order of their own schema, through
 * {@link io.tarn.internal.avro.AvroEncoder} and {@link io.tarn.internal.avro.AvroDecoder}; blocks that were written
 * with another schema are first translated by field name. Malformed data is an {@link IllegalArgumentException}, which
 * the caller reports with the file's name. {@link io.tarn.internal.avro.AvroFormat} codes data files on the same parts,
 * straight from and to column vectors.
 */
package io.tarn.internal.avro;
