/** Wording that the command line, SQL and the reports of operations share. */
package io.tarn.internal.words;
