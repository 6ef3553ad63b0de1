/** CSV as RFC 4180 has it, in UTF-8, to and from column batches. An unquoted empty field is NULL. */
package io.tarn.internal.csv;
