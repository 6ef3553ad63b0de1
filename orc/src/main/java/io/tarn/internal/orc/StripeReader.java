package io.tarn.internal.orc;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.RowPositions;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.RowBatchVersion;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.TypeUtils;
import org.jspecify.annotations.Nullable;

/** Reads the stripes and row groups that a filter may match, without testing their rows. */
final class StripeReader implements BatchReader {
    private static final long BATCH_BYTES = 4 << 20;

    private final InputFile file;
    private final Reader reader;
    private final ByteRange range;
    private final ReadRequest request;
    private final RowPositions positions;
    /** By the file's column ids. */
    private final boolean[] included;

    private final ColumnReader.Fields fields;
    private final VectorizedRowBatch batch;
    private final Allowance stripeMemory = Allowance.part();
    private final ListMemory listMemory;

    private boolean @Nullable [] wantedStripes;
    private int stripe = -1;
    private long stripeStart;
    private long stripeEnd;
    private long nextRow;
    private @Nullable RecordReaderImpl records;
    /** Of the current stripe; empty if all are wanted. */
    private boolean[] wantedGroups = {};

    StripeReader(InputFile file, Reader reader, TimeCoding.OfFile times, ByteRange range, ReadRequest request) {
        this.range = range;
        this.file = file;
        this.reader = reader;
        this.request = request;
        positions = new RowPositions(request.columns());
        TypeDescription schema = reader.getSchema();
        included = new boolean[schema.getMaximumId() + 1];
        included[0] = true;
        fields = new ColumnReader.Fields("", schema, positions.storedColumns(), times, request.names(), included);
        batch = new VectorizedRowBatch(schema.getChildren().size(), batchRows());
        for (int i = 0; i < batch.cols.length; i++) {
            TypeDescription column = schema.getChildren().get(i);
            if (included[column.getId()]) {
                batch.cols[i] = TypeUtils.createColumn(column, RowBatchVersion.USE_DECIMAL64, batch.getMaxSize());
            }
        }
        listMemory = new ListMemory(batch);
    }

    private int batchRows() {
        List<OrcProto.ColumnStatistics> columns =
                reader.getFileTail().getFooter().getStatisticsList();
        double bytes = 1;
        for (int id = 0; id < Math.min(columns.size(), included.length); id++) {
            OrcProto.ColumnStatistics column = columns.get(id);
            bytes += !included[id]
                    ? 0
                    : (double) Long.BYTES * column.getNumberOfValues()
                            + column.getStringStatistics().getSum()
                            + column.getBinaryStatistics().getSum();
        }
        double rows = reader.getNumberOfRows();
        return (int) Math.max(1, Math.min(request.batchRows(), rows * Math.min(1, BATCH_BYTES / bytes)));
    }

    @Override
    public @Nullable Batch next() {
        return OrcFailures.reading(file.location(), this::advance)
                ? OrcFailures.reading(file.location(), this::read)
                : null;
    }

    /** Moves to the next wanted row, if there is one. */
    private boolean advance() throws IOException {
        while (true) {
            long row = nextRow;
            int stride = reader.getRowIndexStride();
            while (row < stripeEnd && wantedGroups.length > 0 && !wantedGroups[(int) ((row - stripeStart) / stride)]) {
                row += stride - (row - stripeStart) % stride;
            }
            if (row < stripeEnd && records != null) {
                if (row != nextRow) {
                    records.seekToRow(row);
                    nextRow = row;
                }
                return true;
            }
            closeStripe();
            if (stripe + 1 == reader.getStripes().size()) {
                return false;
            }
            openNextStripe();
        }
    }

    private void openNextStripe() throws IOException {
        StripeInformation next = reader.getStripes().get(++stripe);
        stripeStart = stripeEnd;
        stripeEnd = Math.addExact(stripeStart, next.getNumberOfRows());
        nextRow = stripeStart;
        wantedGroups = new boolean[0];
        if (stripeEnd < stripeStart || stripeEnd > reader.getNumberOfRows()) {
            throw new IOException("The stripes hold more rows than the file");
        }
        if (next.getOffset() < 0 || next.getOffset() >= file.sizeBytes()) {
            throw new IOException("A stripe lies outside the file");
        }
        if (!range.contains(next.getOffset())) {
            return;
        }
        Filter filter = request.filter();
        if (wantedStripes == null && !filter.matchesAll()) {
            wantedStripes = filter.mayMatch(OrcZones.ofStripes(reader));
        }
        if (stripeStart == stripeEnd || (wantedStripes != null && !wantedStripes[stripe])) {
            return;
        }
        stripeMemory.take(next.getLength());
        records = (RecordReaderImpl) reader.rows(reader.options()
                .include(included)
                .range(next.getOffset(), 1)
                .dataReader(new StripeBytes(file, reader)));
        if (Allowance.isLimited()) {
            stripeMemory.take(
                    new StripeMemory(file, reader, included, batch.getMaxSize()).bytesToDecode(next, records));
        }
        int stride = reader.getRowIndexStride();
        if (!filter.matchesAll() && stride > 0 && next.getNumberOfRows() > stride) {
            OrcProto.RowIndex[] indexes =
                    records.readRowIndex(0, included, included).getRowGroupIndex();
            wantedGroups = filter.mayMatch(OrcZones.ofRowGroups(reader, indexes, next.getNumberOfRows()));
        }
    }

    private Batch read() throws IOException {
        if (!listMemory.fill(requireNonNull(records))) {
            throw new IOException("A stripe ends early");
        }
        List<Vector> columns = positions.addTo(fields.read(batch.cols, batch.size), nextRow, batch.size);
        nextRow += batch.size;
        return new Batch(request.columns(), batch.size, columns);
    }

    private boolean closeStripe() throws IOException {
        RecordReaderImpl open = records;
        records = null;
        stripeMemory.release();
        if (open != null) {
            open.close();
        }
        return open != null;
    }

    @Override
    public void close() {
        listMemory.release();
        try (file) {
            OrcFailures.reading(file.location(), this::closeStripe);
        }
    }
}
