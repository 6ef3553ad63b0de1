package io.tarn.internal.mosaic;

import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.Retyping;
import io.tarn.types.DataType;
import io.tarn.types.MapType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Reads one column of one row group, as the type that is wanted. */
final class ColumnReader {
    /** A few bytes can stand for a list of any length, so a batch gets no more, unless the page has a byte for each. */
    private static final long MAX_ELEMENTS =
            Math.min(Integer.MAX_VALUE - 1024, Runtime.getRuntime().maxMemory() / 256);

    private final String name;
    private final DataType type;
    private final PageReader page;
    private final Cast cast;
    private final List<ColumnReader> children = new ArrayList<>();
    private int[] offsets = {};

    /** @param pages those of the column, depth first */
    ColumnReader(String name, DataType stored, DataType wanted, Iterator<Page> pages) {
        this.name = name;
        type = wanted;
        page = new PageReader(pages.next());
        cast = stored instanceof ScalarType from && !isSameValues(from, (ScalarType) wanted)
                ? Cast.between(from.withNullable(true), wanted.withNullable(true))
                : Cast.IDENTITY;
        List<DataType> storedChildren = BucketShape.childrenOf(stored);
        for (int i = 0; i < storedChildren.size(); i++) {
            children.add(new ColumnReader(
                    name, storedChildren.get(i), BucketShape.childrenOf(wanted).get(i), pages));
        }
    }

    static boolean canRead(DataType stored, DataType wanted) {
        if (stored instanceof ScalarType from && wanted instanceof ScalarType to) {
            return isSameValues(from, to) || Retyping.widens(from, to);
        }
        List<DataType> children = BucketShape.childrenOf(stored);
        return stored.kind() == wanted.kind()
                && IntStream.range(0, children.size())
                        .allMatch(i -> canRead(
                                children.get(i), BucketShape.childrenOf(wanted).get(i)));
    }

    /** Files written from Arrow have no lengths, and only the precisions 3, 6 and 9. */
    static boolean isSameValues(ScalarType stored, ScalarType wanted) {
        return switch (stored.kind()) {
            case CHAR, VARCHAR -> wanted.kind().isText();
            case BINARY, VARBINARY -> wanted.kind().isBinary();
            case TIME, TIMESTAMP, TIMESTAMP_LTZ ->
                stored.kind() == wanted.kind() && stored.tickDigits() == wanted.tickDigits();
            default -> Retyping.isSame(stored, wanted);
        };
    }

    /** The number of values still to be read, at all depths. */
    long remaining() {
        return page.remaining()
                + children.stream().mapToLong(ColumnReader::remaining).sum();
    }

    /** The next rows, until the next call. */
    Vector next(int count) {
        Vector values = page.next(count);
        for (int row = 0; !type.nullable() && values.nulls() != null && row < count; row++) {
            if (values.isNull(row)) {
                throw new ReadFailure(
                        ErrorCode.INVALID_DATA,
                        "column " + name + " has a null where its type is " + type
                                + ". Allow nulls, or write the file again");
            }
        }
        if (children.isEmpty()) {
            return cast.apply(values, row -> "column " + name);
        }
        int total = addUp((IntVector) values);
        List<Vector> elements =
                children.stream().map(child -> child.next(total)).toList();
        return new ListVector(
                count,
                offsets,
                type instanceof MapType ? new RowVector(total, elements, null) : elements.get(0),
                values.nulls());
    }

    private int addUp(IntVector lengths) {
        offsets = offsets.length <= lengths.size() ? new int[lengths.size() + 1] : offsets;
        long total = 0;
        for (int row = 0; row < lengths.size(); row++) {
            total += lengths.isNull(row) ? 0 : Integer.toUnsignedLong(lengths.get(row));
            offsets[row + 1] = (int) total;
        }
        if (total > children.get(0).page.remaining()) {
            throw ReadFailure.corrupt("the lists of column " + name + " hold more elements than it has");
        }
        long allowed = Math.max(MAX_ELEMENTS, children.get(0).page.sizeBytes());
        if (total > allowed) {
            throw new ReadFailure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "some rows of column " + name + " hold " + total + " elements, and this heap allows " + allowed
                            + ". Give Java more memory");
        }
        return (int) total;
    }
}
