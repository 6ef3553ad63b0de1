package io.tarn.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column or a part of one, with the wrapper groups of lists and maps removed.
 *
 * <p>An entry of a leaf's levels is a slot of this field if it repeats at no more than {@code repetitionLevel} and is
 * defined to at least {@code slotLevel}. The slot is null if it is defined to less than {@code definedLevel}.
 *
 * @param path the dotted name, for messages
 * @param children the members of a group, or the one element of a list or map
 * @param leaf the position of a primitive's chunk in each row group
 */
record FileField(
        Shape shape,
        SchemaElement element,
        String path,
        int repetitionLevel,
        int slotLevel,
        int definedLevel,
        List<FileField> children,
        int leaf) {
    enum Shape {
        PRIMITIVE,
        GROUP,
        LIST,
        /** A list of groups that hold a key and a value. */
        MAP
    }

    String name() {
        return element.name();
    }

    Annotation annotation() {
        return element.annotation();
    }

    PhysicalType physicalType() {
        return requireNonNull(element.type());
    }

    /** The bytes of a primitive's plain value, or 0 if they vary or are less than one. */
    int valueBytes() {
        return switch (physicalType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.fixedLength();
        };
    }

    /** The members of a group by name. */
    Map<String, FileField> members() {
        Map<String, FileField> members = new HashMap<>();
        for (FileField child : children) {
            if (members.put(child.name(), child) != null) {
                throw ReadFailure.unsupported("two columns are named " + child.path + ". Rename one");
            }
        }
        return members;
    }
}
