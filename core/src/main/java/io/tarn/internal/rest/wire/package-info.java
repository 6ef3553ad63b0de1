/**
 * What both ends of the REST catalog protocol must spell alike. JSON of the wrong shape is an {@link
 * java.lang.IllegalArgumentException} unless a method says otherwise.
 */
package io.tarn.internal.rest.wire;
