/** JSON objects as rows: a line each in format tables, and in any layout in files to load. */
package io.tarn.internal.jsonrows;
