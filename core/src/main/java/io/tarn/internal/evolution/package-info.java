/**
 * Decides whether data files stay right under a changed schema. {@link io.tarn.internal.evolution.Transition} asks
 * {@code OptionChanges} about the options and {@code ValueProof} about the types. An ALTER asks it about the live files,
 * and a commit about files that were written under an older schema.
 */
package io.tarn.internal.evolution;
