package io.tarn.flink.lookup;

import io.tarn.data.Batch;
import io.tarn.flink.types.BatchRow;
import io.tarn.flink.types.FlinkTypes;
import io.tarn.operation.JoinLookup;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;

/** Packs rows in Flink's binary form, which Flink reads where it lies. */
final class BinaryRows implements JoinLookup.Packer {
    private final RowDataSerializer serializer;

    BinaryRows(RowType type) {
        serializer = InternalTypeInfo.of(FlinkTypes.toFlink(type)).toRowSerializer();
    }

    @Override
    public List<byte[]> pack(Batch rows) {
        List<byte[]> packed = new ArrayList<>(rows.rowCount());
        BatchRow view = new BatchRow(rows);
        for (int i = 0; i < rows.rowCount(); i++) {
            BinaryRowData row = serializer.toBinaryRow(view.moveTo(i));
            packed.add(BinarySegmentUtils.copyToBytes(row.getSegments(), row.getOffset(), row.getSizeInBytes()));
        }
        return packed;
    }

    static RowData unpack(byte[] bytes, int columnCount) {
        BinaryRowData row = new BinaryRowData(columnCount);
        row.pointTo(MemorySegmentFactory.wrap(bytes), 0, bytes.length);
        return row;
    }
}
