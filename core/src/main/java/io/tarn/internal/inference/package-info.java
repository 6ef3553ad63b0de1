/**
 * What the text of a file to load says about its columns. {@code ColumnEvidence} finds a type. Where cells are not
 * spelled plainly, {@code ColumnNotations} finds the {@code Notation}s that read a column, {@code FileNotations} chooses
 * among them, and {@code LoadedCellParser} parses by that choice.
 */
package io.tarn.internal.inference;
