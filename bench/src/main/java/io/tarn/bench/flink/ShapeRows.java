package io.tarn.bench.flink;

import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import io.tarn.data.Batch;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** One shape at a time in memory, as Flink's binary rows. */
final class ShapeRows {
    private static RowData[] rows = {};

    private ShapeRows() {}

    static DataStream<RowData> offer(StreamExecutionEnvironment jobs, Shape shape, Size size) {
        RowType type = (RowType) LogicalTypeParser.parse(shape.type().toString(), ShapeRows.class.getClassLoader());
        DataStructureConverter<Object, Object> converter =
                DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
        converter.open(ShapeRows.class.getClassLoader());
        RowDataSerializer binary = new RowDataSerializer(type);
        Batch batch = new Dataset(shape, size).rows();
        rows = IntStream.range(0, batch.rowCount())
                .mapToObj(row -> (RowData) converter.toInternal(external(shape.type(), batch.row(row))))
                .map(row -> binary.toBinaryRow(row).copy())
                .toArray(RowData[]::new);
        return jobs.fromSequence(0, rows.length - 1)
                .setParallelism(jobs.getParallelism())
                .map(number -> rows[number.intValue()], InternalTypeInfo.of(type))
                .setParallelism(jobs.getParallelism());
    }

    /** Tarn gives lists for both arrays and rows. */
    private static @Nullable Object external(DataType type, @Nullable Object value) {
        if (!(value instanceof List<?> parts)) {
            return value;
        }
        return type instanceof ArrayType array
                ? parts.stream().map(part -> external(array.element(), part)).toArray()
                : Row.of(IntStream.range(0, parts.size())
                        .mapToObj(i -> external(type.children().get(i), parts.get(i)))
                        .toArray());
    }
}
