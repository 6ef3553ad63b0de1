/**
 * The client of the REST catalog protocol. {@code RestTransport} sends one authenticated request, {@code RestClient}
 * gives the calls their types, and {@code RestCatalog} builds tables on them. {@code DataTokens} opens storage with the
 * credentials that a server lends.
 */
package io.tarn.internal.rest;
