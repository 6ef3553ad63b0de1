/** The catalogs behind the API. */
package io.tarn.internal.catalog;
