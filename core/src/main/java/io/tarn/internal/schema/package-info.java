/**
 * Schema files and their changes, the checks that a schema must pass, and the features for which a table is refused.
 */
package io.tarn.internal.schema;
