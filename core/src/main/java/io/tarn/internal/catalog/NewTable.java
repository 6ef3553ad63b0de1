package io.tarn.internal.catalog;

import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import org.jspecify.annotations.Nullable;

/**
 * A table that is about to get its name.
 *
 * @param staged the hidden directory that holds it with its first rows; absent for an empty table
 */
public record NewTable(TableSchema schema, @Nullable Location staged) {}
