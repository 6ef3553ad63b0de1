/** The format's row encoding, which manifests use for partitions, keys and bounds, and which buckets are hashed from. */
package io.tarn.internal.binaryrow;
