package io.tarn.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.format.CollectionIds;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.jspecify.annotations.Nullable;

/** Lays columns out as Paimon does: the leaves of each, and the schema elements of the footer. */
final class FileSchema {
    private final ByteSink elements = new ByteSink();
    private final ThriftWriter thrift = new ThriftWriter(elements);
    private final List<Leaf> leaves = new ArrayList<>();
    private final int[] firstLeaves;
    private final List<String> path = new ArrayList<>();
    private final List<Leaf.Step> steps = new ArrayList<>();
    private int elementCount;

    FileSchema(RowType columns) {
        elements.reserve(48L * columns.size());
        requireFields(columns);
        thrift.begin();
        thrift.binary(4, "paimon_schema".getBytes(UTF_8));
        thrift.i32(5, columns.size());
        endElement();
        firstLeaves = new int[columns.size() + 1];
        for (int i = 0; i < columns.size(); i++) {
            addField(columns.field(i));
            firstLeaves[i + 1] = leaves.size();
        }
    }

    /** All leaves, in the order of their chunks. */
    List<Leaf> leaves() {
        return leaves;
    }

    List<Leaf> leavesOf(int column) {
        return leaves.subList(firstLeaves[column], firstLeaves[column + 1]);
    }

    /** Writes the schema as the given field of the footer. */
    void write(ThriftWriter footer, int id, ByteSink out) {
        footer.list(id, ThriftWriter.STRUCT, elementCount);
        out.put(elements.data(), 0, elements.size());
    }

    private void addField(Field field) {
        add(field.name(), field.type(), field.id(), field.id(), 0);
    }

    /** @param depth how many collections lie between this node and the field {@code ownerId} */
    private void add(String name, DataType type, int id, int ownerId, int depth) {
        path.add(name);
        if (type instanceof ScalarType scalar) {
            steps.add(new Leaf.Step(type.nullable(), false, 0));
            addLeaf(name, new Leaf(scalar, List.copyOf(path), List.copyOf(steps)), id);
            pop(steps);
        } else if (type instanceof RowType row) {
            requireFields(row);
            addGroup(name, repetitionOf(type), row.size(), null, id);
            for (int i = 0; i < row.size(); i++) {
                steps.add(new Leaf.Step(type.nullable(), false, i));
                addField(row.field(i));
                pop(steps);
            }
        } else {
            addCollection(name, type, id, ownerId, depth + 1);
        }
        pop(path);
    }

    private void addCollection(String name, DataType type, int id, int ownerId, int depth) {
        boolean isArray = type.kind() == TypeKind.ARRAY;
        DataType element = type.children().get(0);
        int valueId = CollectionIds.ofValues(ownerId, depth);
        int keyId = CollectionIds.ofKeys(ownerId, depth);
        String entries = isArray ? "list" : "key_value";
        addGroup(name, repetitionOf(type), 1, isArray ? ConvertedType.LIST : ConvertedType.MAP, id);
        addGroup(
                entries,
                FieldRepetitionType.REPEATED,
                isArray ? 1 : 2,
                isArray ? null : ConvertedType.MAP_KEY_VALUE,
                Field.NO_ID);
        path.add(entries);
        steps.add(new Leaf.Step(type.nullable(), true, 0));
        if (isArray) {
            add("element", element, valueId, ownerId, depth);
        } else {
            for (int i = 0; i < 2; i++) {
                steps.add(new Leaf.Step(false, false, i));
                add(i == 0 ? "key" : "value", element.children().get(i), i == 0 ? keyId : valueId, ownerId, depth);
                pop(steps);
            }
        }
        pop(steps);
        pop(path);
    }

    private void requireFields(RowType row) {
        if (row.size() == 0) {
            String place = path.isEmpty() ? "The table" : "The column '" + String.join(".", path) + "'";
            throw TarnException.unsupported(place + " has no fields, which Parquet cannot store. Add one.");
        }
    }

    private void addGroup(
            String name, FieldRepetitionType repetition, int children, @Nullable ConvertedType kind, int id) {
        thrift.begin(); // SchemaElement
        thrift.i32(3, repetition.getValue());
        thrift.binary(4, name.getBytes(UTF_8));
        thrift.i32(5, children);
        if (kind != null) {
            thrift.i32(6, kind.getValue());
        }
        writeId(id);
        if (kind == ConvertedType.MAP || kind == ConvertedType.LIST) {
            thrift.begin(10); // LogicalType
            thrift.marker(kind == ConvertedType.MAP ? 2 : 3);
            thrift.end();
        }
        endElement();
    }

    private void addLeaf(String name, Leaf leaf, int id) {
        ScalarType type = leaf.type();
        ConvertedType converted = convertedTypeOf(type);
        thrift.begin(); // SchemaElement
        thrift.i32(1, leaf.physicalType().getValue());
        if (type.kind() == TypeKind.DECIMAL && type.layout() == Layout.WIDE) {
            thrift.i32(2, leaf.width());
        }
        thrift.i32(3, repetitionOf(type).getValue());
        thrift.binary(4, name.getBytes(UTF_8));
        if (converted != null) {
            thrift.i32(6, converted.getValue());
        }
        if (type.kind() == TypeKind.DECIMAL) {
            thrift.i32(7, type.scale());
            thrift.i32(8, type.precision());
        }
        writeId(id);
        if (converted != null) {
            writeLogicalType(type, id != Field.NO_ID);
        }
        endElement();
        leaves.add(leaf);
    }

    private static @Nullable ConvertedType convertedTypeOf(ScalarType type) {
        return switch (type.kind()) {
            case TINYINT -> ConvertedType.INT_8;
            case SMALLINT -> ConvertedType.INT_16;
            case DECIMAL -> ConvertedType.DECIMAL;
            case CHAR, VARCHAR -> ConvertedType.UTF8;
            case DATE -> ConvertedType.DATE;
            case TIME -> ConvertedType.TIME_MILLIS;
            case TIMESTAMP, TIMESTAMP_LTZ ->
                switch (type.tickDigits()) {
                    case 3 -> ConvertedType.TIMESTAMP_MILLIS;
                    case 6 -> ConvertedType.TIMESTAMP_MICROS;
                    default -> null;
                };
            default -> null;
        };
    }

    private void writeLogicalType(ScalarType type, boolean inTable) {
        thrift.begin(10); // LogicalType
        switch (type.kind()) {
            case CHAR, VARCHAR -> thrift.marker(1);
            case DECIMAL -> {
                thrift.begin(5);
                thrift.i32(1, type.scale());
                thrift.i32(2, type.precision());
                thrift.end();
            }
            case DATE -> thrift.marker(6);
            // Paimon marks a time of day as UTC. Outside a table that would make other tools show a zone.
            case TIME -> writeTime(7, inTable, type);
            case TIMESTAMP, TIMESTAMP_LTZ -> writeTime(8, type.kind() == TypeKind.TIMESTAMP_LTZ, type);
            default -> {
                thrift.begin(10); // IntType
                thrift.i8(1, type.kind() == TypeKind.TINYINT ? Byte.SIZE : Short.SIZE);
                thrift.bool(2, true);
                thrift.end();
            }
        }
        thrift.end();
    }

    private void writeTime(int id, boolean adjustedToUtc, ScalarType type) {
        thrift.begin(id); // TimeType or TimestampType
        thrift.bool(1, adjustedToUtc);
        thrift.begin(2); // TimeUnit
        thrift.marker(type.tickDigits() == 3 ? 1 : 2);
        thrift.end();
        thrift.end();
    }

    private void writeId(int id) {
        if (id != Field.NO_ID) {
            thrift.i32(9, id);
        }
    }

    private void endElement() {
        thrift.end();
        elementCount++;
    }

    private static FieldRepetitionType repetitionOf(DataType type) {
        return type.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED;
    }

    private static void pop(List<?> stack) {
        stack.remove(stack.size() - 1);
    }
}
