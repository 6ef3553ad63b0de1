package io.tarn.internal.mosaic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A file's columns in the order of their names, and how they fall into buckets. */
final class FileSchema {
    private final List<Field> columns;
    private final int bucketCount;
    private final Map<String, Integer> positions = new HashMap<>();

    private FileSchema(List<Field> columns, int bucketCount) {
        this.columns = columns;
        this.bucketCount = bucketCount;
        for (int i = 0; i < columns.size(); i++) {
            positions.put(columns.get(i).name(), i);
        }
    }

    static FileSchema of(RowType type, int maxBuckets) {
        FileSchema schema = new FileSchema(
                type.fields().stream()
                        .sorted(Comparator.comparing(FileSchema::nameOf, Arrays::compareUnsigned))
                        .toList(),
                Math.min(maxBuckets, type.size()));
        if (type.size() == 0
                || schema.positions.size() < type.size()
                || type.fields().stream()
                                .mapToLong(column -> nameOf(column).length)
                                .sum()
                        > NameDecoder.MAX_BYTES) {
            throw TarnException.invalidArgument(
                    "A Mosaic file needs one or more columns, with distinct names of at most "
                            + (NameDecoder.MAX_BYTES >> 20) + " MB in all.");
        }
        return schema;
    }

    static FileSchema read(InputFile file, Footer footer) {
        Input block = Input.of(file, footer.schemaOffset(), footer.indexOffset() - footer.schemaOffset());
        int length = block.readInt();
        Input in = Blocks.expand(footer.codec(), block, length);
        int columnCount = in.readCount();
        int bucketCount = in.readUpTo(Integer.MAX_VALUE, "the number of buckets");
        NameDecoder names = new NameDecoder(in);
        List<Field> columns = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < columnCount; i++) {
            Field column = Field.of(names.next(in), TypeDescriptors.read(in));
            if (!seen.add(column.name())) {
                throw ReadFailure.corrupt("two columns have one name");
            }
            columns.add(column);
        }
        if (bucketCount != footer.bucketCount() || bucketCount == 0) {
            throw ReadFailure.corrupt("its footer and schema disagree");
        }
        // The order in which the columns were given follows. They are found by name, so it does not matter.
        return new FileSchema(columns, bucketCount);
    }

    /** The schema block without compression, for the same columns in their given order. */
    Output write(RowType given) {
        Output out = new Output();
        out.putVarint(columns.size());
        out.putVarint(bucketCount);
        out.putByte(NameDecoder.FRONT_CODING);
        byte[] previous = {};
        for (Field column : columns) {
            byte[] name = nameOf(column);
            int shared = Math.max(0, Arrays.mismatch(previous, name));
            out.putVarint(shared);
            out.putSized(name, shared, name.length - shared);
            TypeDescriptors.write(column.type(), out);
            previous = name;
        }
        int last = 0;
        for (Field column : given.fields()) {
            int step = find(column.name()) - last;
            out.putVarint((step << 1) ^ (step >> 31));
            last += step;
        }
        return out;
    }

    private static byte[] nameOf(Field column) {
        return column.name().getBytes(UTF_8);
    }

    int size() {
        return columns.size();
    }

    int bucketCount() {
        return bucketCount;
    }

    DataType typeAt(int position) {
        return columns.get(position).type();
    }

    /** The position of a column, or -1. */
    int find(String name) {
        return positions.getOrDefault(name, -1);
    }

    int bucketOf(int position) {
        return (int) ((long) position * bucketCount / columns.size());
    }

    /** The position of a bucket's first column, which is also where the bucket before it ends. */
    int startOf(int bucket) {
        return (int) (((long) bucket * columns.size() + bucketCount - 1) / bucketCount);
    }
}
