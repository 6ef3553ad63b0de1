/**
 * Merge engines: what the versions of a key add up to. An engine sees rows and their {@code Versions}, and knows
 * nothing of files, so the same code runs at a flush, a read and a compaction.
 *
 * <p>{@code MergeRules} is a table's options, parsed. Deduplicate and first-row pick a stored row. Partial-update and
 * aggregation work on the keys that have several versions: a {@code StepPlanner} decides once what each version does,
 * and a {@code Fold} for each column follows those steps, on row numbers, on primitive numbers, or through an
 * {@code Accumulator} of Java objects. {@code EngineChecks} and {@code WriteRules} keep out the options and rows that
 * a later merge could not take.
 */
package io.tarn.internal.engine;
