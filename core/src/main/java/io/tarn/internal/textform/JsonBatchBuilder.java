package io.tarn.internal.textform;

import io.tarn.data.Batch;
import io.tarn.types.RowType;

/**
 * Makes a batch from JSON objects that lie in one buffer, which it changes and of which text stays a view. Both adding
 * and building may throw {@link JsonFault}. Not thread-safe.
 */
public final class JsonBatchBuilder {
    private final RowType columns;
    private final JsonObjects rows;

    public JsonBatchBuilder(RowType columns, JsonReading reading) {
        this.columns = columns;
        this.rows = new JsonObjects(columns, reading);
    }

    /** Adds the object at the tokens' position. */
    public void addRow() {
        rows.addObject();
    }

    public int size() {
        return rows.size;
    }

    /** The rows so far, which are valid until {@link #clear()}. */
    public Batch build() {
        return new Batch(columns, rows.size, rows.build().fields());
    }

    public void clear() {
        rows.clear();
    }
}
