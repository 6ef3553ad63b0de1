package io.tarn.bench.data;

import io.tarn.data.Batch;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A kind of table.
 *
 * @param largeRowCount the rows at the large size, which is about 400 MB of values for every shape
 * @param twoColumns what a narrow query reads
 * @param dateColumn the DATE column that is filtered by range
 * @param searchColumn a BIGINT column in no order, which is searched for one value
 * @param generator makes that many rows, always the same, with distinct keys and in their order of arrival
 */
public record Shape(
        String name,
        RowType type,
        List<String> key,
        int largeRowCount,
        List<String> twoColumns,
        String dateColumn,
        String searchColumn,
        IntFunction<Batch> generator) {

    public static List<Shape> all() {
        return List.of(LineItems.shape(), Reviews.shape(), Orders.shape());
    }
}
