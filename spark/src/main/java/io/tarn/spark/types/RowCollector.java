package io.tarn.spark.types;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.Cast;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Copies Spark's rows into batches. Not thread-safe. */
public final class RowCollector {
    /** The rows are read once for each column, so they should stay in the cache. */
    private static final int MAX_BYTES = 512 << 10;

    private final RowType type;
    private final PackedRows rows;
    private final List<FieldReader> fields = new ArrayList<>();
    private final List<Cast> casts = new ArrayList<>();
    private final @Nullable BatchCast alignment;
    private @Nullable UnsafeProjection packer;

    /** Rows begin with the fields of {@code type}, in Spark's form. */
    public RowCollector(RowType type) {
        this(type, null);
    }

    RowCollector(RowType type, @Nullable BatchCast alignment) {
        this.type = type;
        this.alignment = alignment;
        rows = new PackedRows(type.size());
        for (int i = 0; i < type.size(); i++) {
            DataType given = collected(type.typeAt(i));
            fields.add(new FieldReader(given, i));
            casts.add(given.equals(type.typeAt(i)) ? Cast.checkingText(given) : Cast.between(given, type.typeAt(i)));
        }
    }

    /** The type with Spark's precision for every timestamp. */
    private static DataType collected(DataType type) {
        return type.transform(part ->
                part.kind().isTimestamp() ? new ScalarType(part.kind(), SparkTypes.MICROS, 0, part.nullable()) : part);
    }

    /** The batch of one row. */
    public static Batch batchOf(RowType type, InternalRow row) {
        RowCollector collector = new RowCollector(type);
        collector.add(row);
        return collector.batch();
    }

    public void add(InternalRow row) {
        rows.add(row instanceof UnsafeRow packed && row.numFields() == type.size() ? packed : pack(row));
    }

    private UnsafeRow pack(InternalRow row) {
        if (packer == null) {
            packer = UnsafeProjection.create(SparkTypes.of(type).asNullable());
        }
        return packer.apply(row);
    }

    /** Whether it is time to take a batch. */
    public boolean isFull() {
        return rows.count() >= Batch.DEFAULT_ROWS || rows.sizeBytes() >= MAX_BYTES;
    }

    /** The rows so far, valid until {@link #clear}. A value that its column would change is refused. */
    public Batch batch() {
        Vector[] columns = new Vector[type.size()];
        for (int i = 0; i < columns.length; i++) {
            String name = type.field(i).name();
            columns[i] = casts.get(i).apply(fields.get(i).read(rows), row -> "Column " + name);
        }
        Batch batch = new Batch(type, rows.count(), List.of(columns));
        return alignment == null ? batch : alignment.apply(batch, row -> "A row of the stream");
    }

    /** Passes on the rows so far, if there are any, and forgets them. */
    public void flush(Consumer<Batch> sink) {
        if (rows.count() > 0) {
            sink.accept(batch());
            clear();
        }
    }

    public void clear() {
        rows.clear();
    }
}
