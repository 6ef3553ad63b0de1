package io.tarn.data;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows by copying them, from Java objects or from other batches. Not thread-safe. */
public final class BatchBuilder {
    /** Fewer are copied sooner than another thread wakes up. */
    private static final int MIN_PARALLEL_CELLS = 24_000;

    private final RowType type;
    private final VectorBuilder[] columns;
    /** Empty while every row is an insert. */
    private final IntBuilder kinds = new IntBuilder();

    private int rowCount;
    private boolean broken;

    public BatchBuilder(RowType type) {
        this.type = type;
        this.columns = new VectorBuilder[type.size()];
        Arrays.setAll(columns, i -> VectorBuilder.of(type.typeAt(i)));
    }

    /** Adds an inserted row, with a value for each column as {@link Values} describes. */
    public BatchBuilder add(@Nullable Object... values) {
        return addRow(RowKind.INSERT, Arrays.asList(values));
    }

    /** Adds a row. After a refused value the builder must be cleared, since it holds part of that row. */
    public BatchBuilder addRow(RowKind kind, List<?> values) {
        checkWhole();
        if (values.size() != columns.length) {
            throw TarnException.invalidData("A row has " + values.size() + " values for the " + columns.length
                    + " columns " + type.names() + ".");
        }
        broken = true;
        for (int i = 0; i < columns.length; i++) {
            try {
                Values.add(columns[i], type.typeAt(i), values.get(i));
            } catch (TarnException e) {
                throw e.at("Row " + (rowCount + 1) + ", column " + type.field(i).name());
            }
        }
        broken = false;
        if (kind != RowKind.INSERT) {
            padKinds();
            kinds.add(kind.code());
        }
        rowCount++;
        return this;
    }

    /** Copies {@code count} rows of a batch of the same layouts. */
    public void append(Batch batch, int from, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(batch.column(i), from, count);
        }
        appendKinds(batch, from, count);
    }

    /** The same, with the columns copied side by side if they are many or long. */
    public void append(Batch batch, int from, int count, Workers workers) {
        if ((long) count * columns.length < MIN_PARALLEL_CELLS) {
            append(batch, from, count);
        } else {
            workers.forEach(columns.length, i -> columns[i].append(batch.column(i), from, count));
            appendKinds(batch, from, count);
        }
    }

    private void appendKinds(Batch batch, int from, int count) {
        IntVector batchKinds = batch.kinds();
        if (batchKinds != null) {
            padKinds();
            kinds.append(batchKinds, from, count);
        }
        rowCount += count;
    }

    /** Makes room for this many rows in all, of the size that rows have had so far. */
    public void growTo(int capacityRows) {
        for (VectorBuilder column : columns) {
            column.growTo(capacityRows);
        }
    }

    /** The same, with the columns copied side by side if they are many or long. */
    public void growTo(int capacityRows, Workers workers) {
        int threads = (long) capacityRows * columns.length < MIN_PARALLEL_CELLS ? 1 : columns.length;
        workers.forEach(columns.length, threads, i -> columns[i].growTo(capacityRows));
    }

    /** Gives up coding the text that this batch has flat. Finding out that it has too many distinct values takes time. */
    public void expectTextLike(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            if (batch.column(i) instanceof BytesVector text && text.dictionary() == null) {
                ((BytesBuilder) columns[i]).stopCoding();
            }
        }
    }

    public int rowCount() {
        return rowCount;
    }

    /** The heap that this builder holds. */
    public long retainedBytes() {
        long bytes = kinds.retainedBytes();
        for (VectorBuilder column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    /** The rows so far. The batch shares this builder's arrays, so it is valid until {@link #clear()}. */
    public Batch build() {
        checkWhole();
        Vector[] built = new Vector[columns.length];
        Arrays.setAll(built, i -> columns[i].build());
        if (kinds.size() == 0) {
            return new Batch(type, rowCount, List.of(built));
        }
        padKinds();
        return new Batch(type, rowCount, List.of(built), (IntVector) kinds.build());
    }

    /** Forgets the rows and keeps the memory. */
    public void clear() {
        for (VectorBuilder column : columns) {
            column.clear();
        }
        kinds.clear();
        rowCount = 0;
        broken = false;
    }

    private void padKinds() {
        while (kinds.size() < rowCount) {
            kinds.add(RowKind.INSERT.code());
        }
    }

    private void checkWhole() {
        if (broken) {
            throw new IllegalStateException("A row was refused halfway; clear this builder first");
        }
    }
}
