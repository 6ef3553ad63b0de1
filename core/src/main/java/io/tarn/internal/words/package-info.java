/** Wording that the command line, SQL and operations share: amounts in reports, and columns' names as people write them. */
package io.tarn.internal.words;
