/** Typed options. Each is declared once, beside the feature that reads it. */
package io.tarn.internal.options;
