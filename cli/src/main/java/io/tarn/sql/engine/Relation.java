package io.tarn.sql.engine;

import io.tarn.schema.TableName;
import io.tarn.table.Scan;
import java.util.OptionalLong;

/**
 * Rows that a query can name.
 *
 * @param scan all columns of one fixed state
 * @param snapshotId that state, if it has a number
 */
public record Relation(TableName name, Scan scan, OptionalLong snapshotId) {}
