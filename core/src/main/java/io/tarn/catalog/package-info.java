/** Catalogs turn names into tables. {@code Tarn.catalog(options)} opens one. */
package io.tarn.catalog;
