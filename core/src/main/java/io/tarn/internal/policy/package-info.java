/** Row filters and column masks that a catalog imposes, and the scans that obey them. */
package io.tarn.internal.policy;
