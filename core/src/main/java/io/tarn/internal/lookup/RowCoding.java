package io.tarn.internal.lookup;

import io.tarn.data.BytesBuilder;
import io.tarn.data.BytesVector;
import io.tarn.data.IntBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.ListBuilder;
import io.tarn.data.ListVector;
import io.tarn.data.LongBuilder;
import io.tarn.data.LongVector;
import io.tarn.data.RowBuilder;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideBuilder;
import io.tarn.data.WideVector;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;

/** A compact form of one value of any layout, for rows that are read back one at a time by the same process. */
public final class RowCoding {
    private RowCoding() {}

    public static void write(Vector column, int row, AvroEncoder out) {
        out.writePresence(!column.isNull(row));
        if (column.isNull(row)) {
            return;
        }
        if (column instanceof IntVector ints) {
            out.writeLong(ints.get(row));
        } else if (column instanceof LongVector longs) {
            out.writeLong(longs.get(row));
        } else if (column instanceof BytesVector bytes) {
            long span = bytes.spanAt(row);
            out.writeLong(BytesVector.lengthOf(span));
            out.writeRaw(bytes.data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
        } else if (column instanceof WideVector wide) {
            out.writeLong(wide.high()[row]);
            out.writeLong(wide.low()[row]);
        } else if (column instanceof ListVector lists) {
            out.writeLong(lists.offsets()[row + 1] - (long) lists.offsets()[row]);
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                write(lists.elements(), element, out);
            }
        } else {
            for (Vector field : ((RowVector) column).fields()) {
                write(field, row, out);
            }
        }
    }

    static void read(AvroDecoder in, VectorBuilder column) {
        if (!in.readPresence()) {
            column.addNull();
        } else if (column instanceof IntBuilder ints) {
            ints.add(in.readInt());
        } else if (column instanceof LongBuilder longs) {
            longs.add(in.readLong());
        } else if (column instanceof BytesBuilder bytes) {
            int start = in.skipBytes();
            bytes.add(in.buffer(), start, in.position() - start);
        } else if (column instanceof WideBuilder wide) {
            wide.add(in.readLong(), in.readLong());
        } else if (column instanceof ListBuilder lists) {
            for (int left = in.readInt(); left > 0; left--) {
                read(in, lists.elements());
            }
            lists.endRow();
        } else {
            readFields(in, (RowBuilder) column);
        }
    }

    /** Adds a row whose values were written one after another. */
    public static void readFields(AvroDecoder in, RowBuilder rows) {
        for (int field = 0; field < rows.fieldCount(); field++) {
            read(in, rows.field(field));
        }
        rows.endRow();
    }
}
