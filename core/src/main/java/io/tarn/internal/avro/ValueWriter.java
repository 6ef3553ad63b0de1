package io.tarn.internal.avro;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.DataType;
import java.util.List;

/** Encodes the rows of a vector, one at a time, in the schema that {@link RowSchema} gives its type. */
final class ValueWriter {
    private final Coding coding;
    private final boolean optional;
    private final Vector values;
    private final ValueWriter[] children;

    ValueWriter(DataType type, Vector values) {
        this.coding = Coding.of(type);
        this.optional = type.nullable();
        this.values = values;
        List<DataType> types = type.children();
        children = new ValueWriter[types.size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = new ValueWriter(
                    types.get(i), values instanceof ListVector list ? list.elements() : ((RowVector) values).field(i));
        }
    }

    void writeFields(int row, AvroEncoder out) {
        for (ValueWriter field : children) {
            field.write(row, out);
        }
    }

    private void write(int row, AvroEncoder out) {
        if (optional) {
            boolean isNull = values.isNull(row);
            out.writeLittleEndian(isNull ? 0 : 2, 1);
            if (isNull) {
                return;
            }
        }
        switch (coding) {
            case BOOLEAN -> out.writeLittleEndian(((IntVector) values).get(row), 1);
            case INT -> out.writeLong(((IntVector) values).get(row));
            case LONG -> out.writeLong(((LongVector) values).get(row));
            case FLOAT -> out.writeLittleEndian(((IntVector) values).get(row), Float.BYTES);
            case DOUBLE -> out.writeLittleEndian(((LongVector) values).get(row), Double.BYTES);
            case BYTES -> writeBytes((BytesVector) values, row, out);
            case DECIMAL -> writeDecimal(((LongVector) values).get(row), out);
            case WIDE_DECIMAL ->
                out.writeBytes(((WideVector) values).getBigInteger(row).toByteArray());
            case LIST -> writeItems(((ListVector) values).offsets(), row, out);
            case RECORD -> writeFields(row, out);
        }
    }

    private static void writeBytes(BytesVector bytes, int row, AvroEncoder out) {
        long span = bytes.spanAt(row);
        out.writeLong(BytesVector.lengthOf(span));
        out.writeRaw(bytes.data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
    }

    /** The fewest big-endian bytes that keep the sign. */
    private static void writeDecimal(long unscaled, AvroEncoder out) {
        int length = (Long.SIZE - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) / Byte.SIZE + 1;
        out.writeLittleEndian(2L * length, 1);
        out.writeLittleEndian(Long.reverseBytes(unscaled << (Long.SIZE - Byte.SIZE * length)), length);
    }

    private void writeItems(int[] offsets, int row, AvroEncoder out) {
        out.startItems(offsets[row + 1] - offsets[row]);
        for (int item = offsets[row]; item < offsets[row + 1]; item++) {
            children[0].write(item, out);
        }
        out.endItems();
    }
}
