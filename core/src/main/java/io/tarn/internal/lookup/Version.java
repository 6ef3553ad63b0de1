package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;

/** One stored version of a key: its record, coded by {@link RowCoding}, can be read once. */
record Version(long position, int kind, AvroDecoder record) {
    static Version of(Batch rows, int row, int recordColumns) {
        AvroEncoder out = new AvroEncoder(256);
        RowCoding.write(asRecords(rows, recordColumns), row, out);
        return new Version(
                ((LongVector) rows.column(recordColumns)).get(row),
                rows.kind(row).code(),
                new AvroDecoder(out.toBytes()));
    }

    static RowVector asRecords(Batch rows, int recordColumns) {
        return new RowVector(rows.rowCount(), rows.columns().subList(0, recordColumns), null);
    }
}
