/**
 * Values as text. {@link io.tarn.internal.textform.TextFormatter} and {@link io.tarn.internal.textform.TextParser} work
 * on bytes and are each other's inverse.
 *
 * <p>A nested value's text is JSON, whose scalars are again text, so JSON's writer and reader are here too: {@code
 * JsonTokens} walks the text, and a {@code JsonColumn} collects the values of one place in it.
 */
package io.tarn.internal.textform;
