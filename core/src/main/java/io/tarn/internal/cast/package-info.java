/**
 * Exact conversions between types, and the text form of every type.
 *
 * <p>{@link io.tarn.internal.cast.TextFormatter} and {@link io.tarn.internal.cast.TextParser} work on bytes and are
 * each other's inverse. A {@link io.tarn.internal.cast.Cast} has a loop of its own for the common pairs of types and
 * goes through text for the rest, so "would this value change?" is answered in one place.
 */
package io.tarn.internal.cast;
