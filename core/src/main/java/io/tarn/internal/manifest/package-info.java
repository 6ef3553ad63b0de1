/**
 * The files that say which data files a snapshot has. A snapshot names two manifest lists, a list names manifests, and
 * a manifest adds and deletes data files. An index manifest lists the hash-index and deletion-vector files.
 */
package io.tarn.internal.manifest;
