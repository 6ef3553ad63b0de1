package io.tarn.internal.lookup;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.KeyOrder;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A data file in which keys are looked up, with those of its blocks that are cached. */
final class SearchedFile {
    /** Caching a block costs as much as this many direct reads, so a few lookups are better off without it. */
    private static final int DIRECT_READS = 4;

    private final StoredRows stored;
    private final ManifestEntry file;
    private final BlockCache cache;
    private final RowType keyType;
    private final KeyOrder keyOrder;
    private final int recordColumns;
    private final RowType columns;
    /** By ascending number. */
    private final List<Block> blocks = new ArrayList<>();

    private int directReads;

    SearchedFile(TableStore store, ManifestEntry file, BlockCache cache) {
        RowType records = SystemColumns.recordType(store.schema().columns());
        this.stored = new StoredRows(store, DeletionVectors.NONE);
        this.file = file;
        this.cache = cache;
        this.keyType = store.schema().keyType();
        this.keyOrder = new KeyOrder(keyType);
        this.recordColumns = records.size();
        this.columns = records.including(List.of(ReadRequest.POSITION));
    }

    /** The version of a key that lies between the file's first and last, if the file has it. */
    @Nullable
    Version find(Key key) {
        int at = KeyOrder.firstWhere(blocks.size(), i -> blocks.get(i).endsAtOrAfter(key));
        if (at == blocks.size() || !covers(at, key)) {
            if (directReads < DIRECT_READS) {
                directReads++;
                return readDirectly(key.columns(), key.row());
            }
            // A key just before a cached block leads to that block, and it is the one before that settles its absence.
            long lastMissing =
                    at == blocks.size() ? Long.MAX_VALUE : blocks.get(at).number() - 1;
            blocks.add(at, load(Math.min(positionOfFirstFrom(key.columns(), key.row()) / Block.ROWS, lastMissing)));
        }
        return blocks.get(at).find(key);
    }

    /** Whether a block, the first cached one to end at or after a key, is where that key would be. */
    private boolean covers(int at, Key key) {
        return (at == 0 ? -1 : blocks.get(at - 1).number()) == blocks.get(at).number() - 1
                || blocks.get(at).startsAtOrBefore(key);
    }

    private @Nullable Version readDirectly(List<Vector> key, int row) {
        List<Predicate> equalities = new ArrayList<>();
        for (int i = 0; i < keyType.size(); i++) {
            equalities.add(Predicate.equal(keyType.field(i).name(), Values.get(keyType.typeAt(i), key.get(i), row)));
        }
        Filter filter = Filter.bind(new Predicate.And(equalities), keyType);
        try (BatchReader reader = stored.readVersions(file, columns, filter)) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                // A filter takes -0.0 for 0.0, and a key does not.
                int found = firstFrom(rows, key, row);
                if (found < rows.rowCount() && keyOrder.compare(keysOf(rows).columns(), found, key, row) == 0) {
                    return Version.of(rows, found, recordColumns);
                }
            }
        }
        return null;
    }

    private long positionOfFirstFrom(List<Vector> key, int row) {
        Predicate fromKey = Predicate.and();
        for (int i = keyType.size() - 1; i >= 0; i--) {
            String name = keyType.field(i).name();
            Object value = Values.get(keyType.typeAt(i), key.get(i), row);
            Predicate notBelow = Predicate.greaterOrEqual(name, value);
            fromKey = keyType.typeAt(i).kind().isFloatingPoint() || i == keyType.size() - 1
                    ? notBelow
                    : Predicate.and(notBelow, Predicate.or(Predicate.greater(name, value), fromKey));
        }
        RowType read = keyType.including(List.of(ReadRequest.POSITION));
        try (BatchReader reader = stored.read(file, read, Filter.bind(fromKey, keyType))) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                int found = firstFrom(rows, key, row);
                if (found < rows.rowCount()) {
                    return ((LongVector) rows.column(keyType.size())).get(found);
                }
            }
        }
        throw TarnException.corruptFile(
                stored.store().locate(file), "it lacks the last key that its manifest names", null);
    }

    private int firstFrom(Batch rows, List<Vector> key, int row) {
        List<Vector> keys = keysOf(rows).columns();
        return KeyOrder.firstWhere(rows.rowCount(), i -> keyOrder.compare(keys, i, key, row) >= 0);
    }

    private Batch keysOf(Batch rows) {
        return rows.select(rows.type().indexesOf(keyType.names()));
    }

    private Block load(long number) {
        long first = number * Block.ROWS;
        int count = (int) Math.min(Block.ROWS, file.file().rowCount() - first);
        Filter range = Filter.bind(Predicate.between(ReadRequest.POSITION.name(), first, first + count - 1), columns);
        BatchBuilder keys = new BatchBuilder(keyType);
        AvroEncoder records = new AvroEncoder(64 * count);
        int[] rowEnds = new int[count];
        try (BatchReader reader = stored.readVersions(file, columns, range)) {
            while (keys.rowCount() < count) {
                Batch rows = requireNonNull(reader.next());
                RowVector values = Version.asRecords(rows, recordColumns);
                for (int row = 0; row < rows.rowCount(); row++) {
                    RowCoding.write(values, row, records);
                    rowEnds[keys.rowCount() + row] = records.size();
                }
                keys.append(keysOf(rows), 0, rows.rowCount());
            }
        }
        BlockCache.Stored held = cache.add(records, keys.retainedBytes() + Block.overheadBytes(count), blocks::clear);
        return new Block(number, keys.build(), keyOrder, rowEnds, held);
    }
}
