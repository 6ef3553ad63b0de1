/**
 * Tarn and Paimon on the same tables. Each is an {@link io.tarn.compat.Engine}; a {@link io.tarn.compat.SharedTable}
 * applies changes through either and to a plain model, and checks that both then read what the model holds.
 */
package io.tarn.compat;
