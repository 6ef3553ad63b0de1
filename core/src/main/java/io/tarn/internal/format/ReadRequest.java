package io.tarn.internal.format;

import io.tarn.data.Batch;
import io.tarn.internal.filter.Filter;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;

/**
 * What to read from a file.
 *
 * @param columns found by name, at every depth; one that the file lacks reads as null. There may be none, to
 *     count rows. A column named {@link #POSITION} gives each row's number in the file, from 0.
 * @param filter exactly the rows that match are returned. Its columns need not be among those returned.
 * @param batchRows the most rows in a batch; readers give fewer where rows are large
 */
public record ReadRequest(RowType columns, Filter filter, int batchRows, NameMatch names) {
    public static final Field POSITION = Field.of("_KEY_ROW_POSITION_", DataTypes.BIGINT.notNull());

    public ReadRequest(RowType columns, Filter filter, int batchRows) {
        this(columns, filter, batchRows, NameMatch.EXACT);
    }

    public static ReadRequest of(RowType columns) {
        return new ReadRequest(columns, Filter.ALL, Batch.DEFAULT_ROWS);
    }
}
