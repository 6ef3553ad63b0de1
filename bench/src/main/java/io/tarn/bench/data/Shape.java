package io.tarn.bench.data;

import io.tarn.data.Batch;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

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
        List<String> partitionKeys,
        int largeRowCount,
        List<String> twoColumns,
        String dateColumn,
        String searchColumn,
        IntFunction<Batch> generator) {

    /** The shapes that the targets are for. */
    public static List<Shape> usual() {
        return List.of(LineItems.shape(), Reviews.shape(), Orders.shape());
    }

    /** The shapes on which Tarn must only be no slower than Paimon. */
    public static List<Shape> unusual() {
        return UnusualShapes.all();
    }

    public static Shape named(String name) {
        return Stream.concat(usual().stream(), unusual().stream())
                .filter(shape -> shape.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The columns that choose a bucket. */
    public List<String> bucketKey() {
        return key.stream().filter(name -> !partitionKeys.contains(name)).toList();
    }
}
