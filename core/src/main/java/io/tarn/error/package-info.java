/** The one exception family of Tarn, and its stable codes. */
package io.tarn.error;
