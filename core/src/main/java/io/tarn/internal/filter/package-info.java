/**
 * Predicates bound to column types. Negation is pushed to the leaves, and every leaf is one {@code ValueSet}, so that
 * testing rows and testing statistics are each written once.
 */
package io.tarn.internal.filter;
