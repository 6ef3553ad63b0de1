/**
 * The REST catalog server. {@link io.tarn.server.TarnServer} puts its parts together: {@code console} on {@code api} on
 * {@code maintenance} on {@code catalog} on {@code access}, over {@code http} and {@code database}.
 */
package io.tarn.server;
