/** Schema files, the checks that a new table must pass, and the features for which a table is refused. */
package io.tarn.internal.schema;
