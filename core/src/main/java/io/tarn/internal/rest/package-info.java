/**
 * The client of the REST catalog protocol. {@code RestTransport} sends one authenticated request, {@code RestClient}
 * gives the calls their types, and {@code RestCatalog} builds tables on them.
 */
package io.tarn.internal.rest;
