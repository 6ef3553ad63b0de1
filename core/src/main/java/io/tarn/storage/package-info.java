/** Where bytes live. {@link io.tarn.storage.Storage} is the seam between tables and a file system or object store. */
package io.tarn.storage;
