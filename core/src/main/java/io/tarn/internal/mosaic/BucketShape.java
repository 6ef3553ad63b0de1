package io.tarn.internal.mosaic;

import io.tarn.types.DataType;
import io.tarn.types.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Which pages a bucket has: one for each of its columns, and then those of their children, depth first. */
final class BucketShape {
    private final List<ValueCoding> codings = new ArrayList<>();

    /** For each column, the index of its first child page; then the number of pages. */
    private final int[] childStarts;

    BucketShape(FileSchema schema, int bucket) {
        int start = schema.startOf(bucket);
        childStarts = new int[schema.startOf(bucket + 1) - start + 1];
        for (int column = 0; column < columnCount(); column++) {
            codings.add(ValueCoding.of(schema.typeAt(start + column)));
        }
        for (int column = 0; column < columnCount(); column++) {
            childStarts[column] = codings.size();
            addChildren(schema.typeAt(start + column));
        }
        childStarts[columnCount()] = codings.size();
    }

    /** The types with pages below that of this type's lengths. */
    static List<DataType> childrenOf(DataType type) {
        return type instanceof MapType map ? List.of(map.key().notNull(), map.value()) : type.children();
    }

    private void addChildren(DataType type) {
        for (DataType child : childrenOf(type)) {
            codings.add(ValueCoding.of(child));
            addChildren(child);
        }
    }

    int columnCount() {
        return childStarts.length - 1;
    }

    int pageCount() {
        return codings.size();
    }

    int childCount() {
        return pageCount() - columnCount();
    }

    ValueCoding coding(int page) {
        return codings.get(page);
    }

    /** The pages of a column, depth first. */
    int[] pagesOf(int column) {
        return IntStream.concat(IntStream.of(column), IntStream.range(childStarts[column], childStarts[column + 1]))
                .toArray();
    }
}
