/** Planning and reading a snapshot: pruning by partition, bucket and file, and packing what remains into splits. */
package io.tarn.internal.scan;
