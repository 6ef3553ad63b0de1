/**
 * Conversions between types. A {@link io.tarn.internal.cast.Cast} has a loop of its own for the common pairs of types
 * and goes through text for the rest, so "would this value change?" is answered in one place. {@link
 * io.tarn.internal.cast.Retyping} is the exception: it may change a value, as Paimon's reader does.
 */
package io.tarn.internal.cast;
