/** Tarn's front door. Packages under {@code io.tarn.internal} are not API and change freely. */
package io.tarn;
