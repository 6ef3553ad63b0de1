package io.tarn.operation;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.lookup.HashedRows;
import io.tarn.internal.lookup.SharedCopy;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.store.ReadGuard;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.KeyLookup;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that join with one row after another, by any of its columns. Where these include the primary
 * key, rows are read on demand; otherwise the table is copied and indexed. For one thread at a time.
 */
public final class JoinLookup implements AutoCloseable {
    public enum Cache {
        /** On demand if the key allows it, until a snapshot has been asked so often that a copy pays. */
        AUTO,
        /** Always a copy. */
        FULL,
        /** The same as {@link #FULL}: a copy stays on the heap as far as it fits. */
        MEMORY
    }

    /** Gives rows the form in which an engine reads them, so that a lookup has only to copy bytes. For one thread. */
    public interface Packer {
        /** A new array for each row. */
        List<byte[]> pack(Batch rows);
    }

    /**
     * What a join asks of a table.
     *
     * @param id the same for the tasks of one join, which then share a copy, and for no other
     * @param keys the columns to join on
     * @param columns those of the result
     * @param condition leaves out the rows that do not match it
     */
    public record Request(String id, List<String> keys, List<String> columns, Predicate condition, Cache cache) {}

    /** A lookup on demand costs about as much as copying this many rows. */
    private static final int ROWS_PER_LOOKUP = 32;
    /** At the start of a join each lookup reads a block of all columns, and a few of them are seldom the last. */
    private static final int ROWS_PER_FIRST_LOOKUP = 65_536;
    /** A larger copy would hold the join up for too long. */
    private static final long MAX_OPTIONAL_COPY_ROWS = 4_000_000;

    private final Table table;
    private final Request request;
    private final Supplier<Packer> packers;
    private final Packer packer;
    private final RowType keyType;
    private final Filter filter;
    private final Scan copied;
    private final int[] shown;
    private final int[] primaryKey;
    private final int[] otherKeys;
    private final @Nullable KeyLookup onDemand;
    private @Nullable SharedCopy copy;
    private HashedRows.@Nullable Finder finder;
    private Optional<Snapshot> snapshot;
    private int rowsPerLookup = ROWS_PER_FIRST_LOOKUP;
    private long lookups;

    public JoinLookup(Table table, Request request, Supplier<Packer> packers) {
        TableSchema schema = table.schema();
        List<String> keys = request.keys();
        this.table = table;
        this.request = request;
        this.packers = packers;
        packer = packers.get();
        keyType = schema.columns().select(keys);
        filter = Filter.bind(request.condition(), schema.columns());
        snapshot = table.latestSnapshot();
        copied = table.newScan()
                .filter(request.condition())
                .select(Stream.concat(keys.stream(), request.columns().stream())
                        .distinct()
                        .toList());
        boolean isOnDemand = request.cache() == Cache.AUTO
                && table instanceof StoredTable
                && schema.hasPrimaryKey()
                && keys.containsAll(schema.primaryKey())
                && copied.snapshot().isEmpty();
        shown = schema.columns().indexesOf(isOnDemand ? request.columns() : List.of());
        primaryKey = keyType.indexesOf(isOnDemand ? schema.primaryKey() : List.of());
        otherKeys = keyType.indexesOf(
                keys.stream().filter(key -> !schema.primaryKey().contains(key)).toList());
        onDemand = isOnDemand ? table.newLookup() : null;
        if (!isOnDemand) {
            makeCopy();
        }
    }

    /** Gives the packed rows for a batch of one key, to keep. A key with a null matches nothing. */
    public void find(Batch key, Consumer<byte[]> found) {
        for (Vector column : key.columns()) {
            if (column.isNull(0)) {
                return;
            }
        }
        if (finder == null && isCopyDue()) {
            makeCopy();
        }
        if (finder != null) {
            finder.find(key, 0, found);
            return;
        }
        Batch rows = requireNonNull(onDemand).getAll(key.select(primaryKey)).rows();
        if (rows.rowCount() > 0 && hasOtherKeys(rows, key) && (filter.matchesAll() || filter.select(rows).length > 0)) {
            packer.pack(rows.select(shown)).forEach(found);
        }
    }

    private void makeCopy() {
        Scan scan = copied.pinned();
        // Only a snapshot says that two tasks would read the same rows, and only if no access rules apply.
        boolean isShared = table instanceof StoredTable && scan.snapshot().isPresent() && !isGuarded();
        copy = SharedCopy.acquire(isShared ? List.of(request, scan.snapshot()) : new Object());
        try {
            finder = copy.rows(keyType, table.schema().options(), rows -> fill(rows, scan))
                    .newFinder();
        } finally {
            if (finder == null) {
                dropCopy();
            }
        }
    }

    private void fill(HashedRows rows, Scan scan) {
        int[] keys = scan.outputType().indexesOf(request.keys());
        int[] columns = scan.outputType().indexesOf(request.columns());
        List<Split> splits = scan.plan();
        Workers.shared().forEach(splits.size(), MemoryBudget.ofProcess().tasks(), split -> {
            Packer own = packers.get();
            scan.read(splits.get(split))
                    .drainTo(batch -> rows.add(batch.select(keys), own.pack(batch.select(columns))));
        });
    }

    private boolean isGuarded() {
        return ReadGuard.isDemandedBy(table.schema().options());
    }

    private boolean isCopyDue() {
        long rows = snapshot.map(Snapshot::totalRecordCount).orElse(Long.MAX_VALUE);
        return onDemand == null || (rows <= MAX_OPTIONAL_COPY_ROWS && ++lookups > rows / rowsPerLookup);
    }

    private boolean hasOtherKeys(Batch rows, Batch key) {
        for (int index : otherKeys) {
            Field column = keyType.field(index);
            if (!ValueEquality.equal(column.type(), rows.column(column.name()), 0, key.column(index), 0)) {
                return false;
            }
        }
        return true;
    }

    /** Moves on to the table as it is now. A copy is made again, unless the latest snapshot is the same. */
    public void refresh() {
        Optional<Snapshot> latest = table.latestSnapshot();
        if (latest.isPresent() && latest.equals(snapshot) && !isGuarded()) {
            return;
        }
        if (onDemand != null) {
            onDemand.refresh();
        }
        if (copied.snapshot().isEmpty()) {
            dropCopy();
        }
        snapshot = latest;
        rowsPerLookup = ROWS_PER_LOOKUP;
        lookups = 0;
        if (onDemand == null && copy == null) {
            makeCopy();
        }
    }

    private void dropCopy() {
        SharedCopy held = copy;
        copy = null;
        finder = null;
        if (held != null) {
            held.release();
        }
    }

    @Override
    public void close() {
        try (onDemand) {
            dropCopy();
        }
    }
}
