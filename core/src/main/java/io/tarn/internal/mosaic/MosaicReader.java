package io.tarn.internal.mosaic;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.RowPositions;
import io.tarn.storage.InputFile;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the row groups that statistics do not rule out. It holds the wanted columns of one, without compression. */
final class MosaicReader implements BatchReader {
    /** Wide or deep rows come in shorter batches. */
    private static final int BATCH_VALUES = 1 << 20;

    private final InputFile file;
    private final ReadRequest request;
    private final Footer footer;
    private final FileSchema schema;
    private final List<RowGroup> groups;
    private final Allowance groupMemory = Allowance.part();
    private final boolean[] mayMatch;
    private final RowPositions positions;
    private final Map<Integer, WantedBucket> buckets = new TreeMap<>();

    private List<ColumnReader> columns = List.of();
    private int nextGroup;
    private long nextRow;
    private int rowsLeft;
    private int batchRows;

    private record WantedBucket(BucketShape shape, BitSet pages) {}

    private MosaicReader(InputFile file, ReadRequest request) {
        this.file = file;
        this.request = request;
        footer = Footer.read(file);
        schema = FileSchema.read(file, footer);
        groups = RowGroup.readIndex(file, footer, schema);
        positions = new RowPositions(request.columns());
        positions.storedColumns().fields().stream().filter(this::isStored).forEach(this::want);
        mayMatch = request.filter().mayMatch(new RowGroupZones(schema, groups));
    }

    /** The reader closes the file, and it is closed on failure too. */
    static MosaicReader open(InputFile file, ReadRequest request) {
        try {
            return new MosaicReader(file, request);
        } catch (RuntimeException e) {
            file.close();
            throw e instanceof ReadFailure failure ? failure.in(file.location()) : e;
        }
    }

    private boolean isStored(Field column) {
        return schema.find(column.name()) >= 0;
    }

    private void want(Field column) {
        int position = schema.find(column.name());
        if (!ColumnReader.canRead(schema.typeAt(position), column.type())) {
            throw new ReadFailure(
                    ErrorCode.INVALID_DATA,
                    "column " + column.name() + " holds " + schema.typeAt(position) + ", which cannot be read as "
                            + column.type() + ". Give the column that type");
        }
        WantedBucket bucket = buckets.computeIfAbsent(
                schema.bucketOf(position), number -> new WantedBucket(new BucketShape(schema, number), new BitSet()));
        pagesOf(position).forEach(bucket.pages()::set);
    }

    private IntStream pagesOf(int position) {
        int bucket = schema.bucketOf(position);
        return Arrays.stream(requireNonNull(buckets.get(bucket)).shape().pagesOf(position - schema.startOf(bucket)));
    }

    @Override
    public @Nullable Batch next() {
        try {
            while (rowsLeft == 0) {
                if (columns.stream().anyMatch(column -> column.remaining() > 0)) {
                    throw ReadFailure.corrupt("it has elements that belong to no list");
                }
                columns = List.of();
                groupMemory.release();
                if (nextGroup == groups.size()) {
                    return null;
                }
                if (mayMatch[nextGroup]) {
                    load(groups.get(nextGroup));
                } else {
                    nextRow += groups.get(nextGroup).rowCount();
                }
                nextGroup++;
            }
            return groupMemory.run(() -> read(Math.min(rowsLeft, batchRows)));
        } catch (ReadFailure e) {
            throw e.in(file.location());
        }
    }

    private Batch read(int count) {
        Iterator<ColumnReader> readers = columns.iterator();
        List<Vector> stored = new ArrayList<>();
        for (Field column : positions.storedColumns().fields()) {
            stored.add(isStored(column) ? readers.next().next(count) : Vector.ofNulls(column.type(), count));
        }
        Batch batch = new Batch(request.columns(), count, positions.addTo(stored, nextRow, count));
        nextRow += count;
        rowsLeft -= count;
        return batch;
    }

    private void load(RowGroup group) {
        Map<Integer, BucketReader> readers = new TreeMap<>();
        buckets.forEach((number, bucket) -> readers.put(
                number,
                new BucketReader(
                        file,
                        footer.codec(),
                        bucket.shape(),
                        bucket.pages(),
                        group.buckets().get(number),
                        group.rowCount())));
        if (file.readsAhead()) {
            file.willRead(readers.values().stream()
                    .flatMap(reader -> reader.ranges().stream())
                    .toList());
        }
        Map<Integer, Page[]> pages = new HashMap<>();
        long heldBytes = 0;
        for (Map.Entry<Integer, BucketReader> reader : readers.entrySet()) {
            long before = heldBytes;
            pages.put(reader.getKey(), groupMemory.run(() -> reader.getValue().read(before)));
            heldBytes = reader.getValue().heldBytes();
        }
        columns = positions.storedColumns().fields().stream()
                .filter(this::isStored)
                .map(column -> reader(column, pages))
                .toList();
        rowsLeft = group.rowCount();
        long absent = (long) rowsLeft * (request.columns().size() - columns.size());
        long values =
                absent + columns.stream().mapToLong(ColumnReader::remaining).sum();
        batchRows = (int) Math.max(
                1, Math.min(request.batchRows(), (long) BATCH_VALUES * rowsLeft / Math.max(rowsLeft + 1L, values)));
    }

    private ColumnReader reader(Field column, Map<Integer, Page[]> pages) {
        int position = schema.find(column.name());
        Page[] ofBucket = requireNonNull(pages.get(schema.bucketOf(position)));
        return new ColumnReader(
                column.name(),
                schema.typeAt(position),
                column.type(),
                pagesOf(position).mapToObj(page -> ofBucket[page]).iterator());
    }

    @Override
    public void close() {
        file.close();
    }
}
