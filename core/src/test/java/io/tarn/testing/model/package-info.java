/**
 * Random histories of one table against a plain model. A {@code RandomTable} draws the definition, a {@code Trial} holds
 * the table's branches beside their {@code TableModel}s, the {@code *Steps} classes change both, and
 * {@code Verifier} compares them. {@code ModelRun} runs it all from one seed.
 */
package io.tarn.testing.model;
