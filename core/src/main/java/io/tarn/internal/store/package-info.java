/** One table's storage, metadata stores and shared resources, and the question of which files are live. */
package io.tarn.internal.store;
