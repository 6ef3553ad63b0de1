package io.tarn.bench.paimon;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.io.BundleRecords;
import org.apache.paimon.memory.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A batch as ready binary rows. They lie side by side in one array, so they cost the collector nothing. */
final class RowPage implements BundleRecords {
    private final int fieldCount;
    private final MemorySegment[] bytes;
    private final int[] offsets;

    RowPage(Batch batch) {
        InternalRowSerializer serializer = new InternalRowSerializer(PaimonTypes.rowType(batch.type()));
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        this.fieldCount = batch.type().size();
        this.offsets = new int[batch.rowCount() + 1];
        for (int row = 0; row < batch.rowCount(); row++) {
            page.writeBytes(serializer
                    .toBinaryRow(row(batch.type(), batch.columns(), row))
                    .toBytes());
            offsets[row + 1] = page.size();
        }
        this.bytes = new MemorySegment[] {MemorySegment.wrap(page.toByteArray())};
    }

    @Override
    public long rowCount() {
        return offsets.length - 1L;
    }

    @Override
    public Iterator<InternalRow> iterator() {
        BinaryRow view = new BinaryRow(fieldCount);
        return new Iterator<>() {
            private int row;

            @Override
            public boolean hasNext() {
                return row < offsets.length - 1;
            }

            @Override
            public InternalRow next() {
                view.pointTo(bytes, offsets[row], offsets[row + 1] - offsets[row]);
                row++;
                return view;
            }
        };
    }

    private static GenericRow row(RowType type, List<Vector> fields, int row) {
        GenericRow values = new GenericRow(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            values.setField(i, value(type.typeAt(i), fields.get(i), row));
        }
        return values;
    }

    private static @Nullable Object value(DataType type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case DATE -> ((IntVector) vector).get(row);
            case TIMESTAMP -> Timestamp.fromMicros(((LongVector) vector).get(row));
            case DECIMAL ->
                Decimal.fromUnscaledLong(
                        ((LongVector) vector).get(row), ((ScalarType) type).precision(), ((ScalarType) type).scale());
            case VARCHAR -> BinaryString.fromBytes(((BytesVector) vector).getBytes(row));
            case ROW -> row((RowType) type, ((RowVector) vector).fields(), row);
            case ARRAY -> new GenericArray(elements(type, (ListVector) vector, row));
            case MAP -> map(elements(type, (ListVector) vector, row));
            default -> Values.get(type, vector, row);
        };
    }

    private static Object[] elements(DataType type, ListVector lists, int row) {
        DataType elementType = type.children().get(0);
        Object[] elements = new Object[lists.offsets()[row + 1] - lists.offsets()[row]];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = value(elementType, lists.elements(), lists.offsets()[row] + i);
        }
        return elements;
    }

    private static GenericMap map(Object[] entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            map.put(((GenericRow) entry).getField(0), ((GenericRow) entry).getField(1));
        }
        return new GenericMap(map);
    }
}
