/** Running work on the machine's cores. */
package io.tarn.internal.concurrent;
