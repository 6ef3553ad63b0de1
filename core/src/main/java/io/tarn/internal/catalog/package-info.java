/**
 * The catalogs behind the API. {@link io.tarn.internal.catalog.MetastoreCatalog} holds the rules once: names, locks,
 * staging, views and repair. A {@link io.tarn.internal.catalog.Metastore} only records names; the file system's is here.
 */
package io.tarn.internal.catalog;
