/**
 * The Hive catalog. {@code HiveMetastore} is the seam; {@code HiveDatabases}, {@code HiveTables}, {@code HiveViews},
 * {@code HivePartitions} and {@code HiveLocks} each keep one kind of thing. All speak through {@code HiveClient}, which
 * uses only the Thrift classes that Hive 2.3 and 3.1 share. The metastore is never asked to delete a file.
 */
package io.tarn.internal.hive;
