package io.tarn.bench.flink;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/** Adds up the hashes of a table's values. SQL has no function for a nested value, and plans 1,000 sums slowly. */
final class RowSums implements FilterFunction<RowData> {
    private static final long serialVersionUID = 1;
    private static final LongAdder TOTAL = new LongAdder();

    private final LogicalType type;
    private transient @Nullable ToLongFunction<Object> hash;

    private RowSums(LogicalType type) {
        this.type = type;
    }

    static long of(StreamTableEnvironment session, String name) throws Exception {
        Table table = session.from(name);
        DataType type =
                DataTypeUtils.toInternalDataType(table.getResolvedSchema().toPhysicalRowDataType());
        DataStream<RowData> rows = session.toDataStream(table, type);
        // As the planner does for a batch query in SQL.
        rows.getExecutionConfig().enableObjectReuse();
        DataStreamSink<RowData> sink =
                rows.filter(new RowSums(type.getLogicalType())).sinkTo(new DiscardingSink<>());
        // The environment also holds the session's views, which are no part of this job.
        StreamExecutionEnvironment jobs = rows.getExecutionEnvironment();
        jobs.executeAsync(jobs.generateStreamGraph(List.of(sink.getTransformation())))
                .getJobExecutionResult()
                .get();
        return TOTAL.sumThenReset();
    }

    @Override
    public boolean filter(RowData row) {
        if (hash == null) {
            hash = hashOf(type);
        }
        TOTAL.add(hash.applyAsLong(row));
        return false;
    }

    private static ToLongFunction<Object> hashOf(LogicalType type) {
        List<LogicalType> children = type.getChildren();
        List<ToLongFunction<Object>> hashes =
                children.stream().map(RowSums::hashOf).toList();
        return switch (type.getTypeRoot()) {
            case ROW -> {
                RowData.FieldGetter[] fields = IntStream.range(0, children.size())
                        .mapToObj(i -> RowData.createFieldGetter(children.get(i), i))
                        .toArray(RowData.FieldGetter[]::new);
                yield row -> {
                    long sum = 1;
                    for (int i = 0; i < fields.length; i++) {
                        sum = add(sum, hashes.get(i), fields[i].getFieldOrNull((RowData) row));
                    }
                    return sum;
                };
            }
            case ARRAY -> {
                ArrayData.ElementGetter elements = ArrayData.createElementGetter(children.get(0));
                yield array -> {
                    long sum = 1;
                    for (int i = 0; i < ((ArrayData) array).size(); i++) {
                        sum = add(sum, hashes.get(0), elements.getElementOrNull((ArrayData) array, i));
                    }
                    return sum;
                };
            }
            default -> Object::hashCode;
        };
    }

    private static long add(long sum, ToLongFunction<Object> hash, @Nullable Object value) {
        return 31 * sum + (value == null ? 0 : hash.applyAsLong(value));
    }
}
