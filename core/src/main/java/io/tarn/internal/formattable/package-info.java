/**
 * Format tables: directories of files in a common format, as Hive and Spark keep them.
 *
 * <p>{@link io.tarn.internal.formattable.PartitionFinder} finds the directories, by listing or from the catalog's {@link
 * io.tarn.internal.formattable.TableHost}. A writer fills hidden files in the table's directory. A commit moves them to their
 * partitions, and only then deletes what they replace.
 */
package io.tarn.internal.formattable;
