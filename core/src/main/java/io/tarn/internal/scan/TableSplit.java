package io.tarn.internal.scan;

import io.tarn.data.BatchReader;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.store.TableStore;
import io.tarn.table.Split;
import io.tarn.types.RowType;

/** A split that knows how it is read. */
public interface TableSplit extends Split {
    /** The rows that match the filter that it was planned with. */
    BatchReader read(TableStore store, RowType columns, Filter filter);

    /** The same, with the retractions that a merge would drop, and each row's kind. */
    default BatchReader readAudited(TableStore store, RowType columns, Filter filter) {
        return read(store, columns, filter);
    }
}
