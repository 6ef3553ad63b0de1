/** Block compression, for the pages of data files and the blocks of manifests. */
package io.tarn.internal.codec;
