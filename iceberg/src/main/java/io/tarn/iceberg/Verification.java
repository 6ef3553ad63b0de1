package io.tarn.iceberg;

import static java.util.Objects.requireNonNull;

import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.diff.ValueHash;
import io.tarn.internal.iceberg.IcebergTypes;
import io.tarn.internal.iceberg.TableContent;
import io.tarn.internal.textform.TextForm;
import io.tarn.operation.ProgressListener;
import io.tarn.storage.Location;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Compares a table's rows with the source's. The table is read by its own metadata, as any query would read it, and
 * the source by Iceberg's. Each side is summed up as a count and a sum of row hashes, which no order changes.
 */
final class Verification {
    /** A hash set's entry, with a short key. */
    private static final int KEY_BYTES = 160;

    private final TableContent content;
    private final RowType columns;
    private final Workers workers;
    private final ProgressListener progress;

    private record Digest(long rowCount, long hash) {
        Digest plus(Digest other) {
            return new Digest(rowCount + other.rowCount, hash + other.hash);
        }
    }

    /** {@code columns} are the source's, as {@link IcebergTypes} gives them. */
    Verification(TableContent content, RowType columns, Workers workers, ProgressListener progress) {
        this.content = content;
        this.columns = columns;
        this.workers = workers;
        this.progress = progress;
    }

    /** Refuses a table that does not hold exactly the source's rows, or whose adopted files' statistics would hide some. */
    void require(Table table, Set<Location> adopted) {
        Digest source = digestSource(adopted);
        Digest found = digest(table.newScan());
        if (found.equals(source) && source.rowCount() == content.rowCount()) {
            return;
        }
        if (table.schema().hasPrimaryKey() && found.rowCount() < source.rowCount()) {
            refuseDuplicateKey(table.schema().primaryKey());
        }
        throw TarnException.invalidData("Its rows would differ from the source's (" + found.rowCount()
                + " rows; the source's files have " + source.rowCount() + ", and its manifests " + content.rowCount()
                + "). Remove any option that changes or hides rows, and check the source in Iceberg.");
    }

    /** Whether any of the scans gives exactly the source's rows. */
    boolean matchesAny(List<Scan> scans) {
        Digest source = digestSource(Set.of());
        return scans.stream().anyMatch(scan -> digest(scan).equals(source));
    }

    private Digest digestSource(Set<Location> adopted) {
        progress.begin("Verifying", 2 * content.rowCount(), ProgressListener.Unit.ROWS);
        CarriedStats stats = new CarriedStats(content.table().schema().asStruct(), columns, columns);
        return sum(
                content.liveFiles(),
                file -> adopted.contains(file.location())
                        ? stats.checking(file, content.rowsOf(file, columns))
                        : content.rowsOf(file, columns));
    }

    private Digest digest(Scan scan) {
        return sum(scan.plan(), scan::read);
    }

    private <T> Digest sum(List<T> parts, Function<T, BatchReader> open) {
        AtomicReference<Digest> total = new AtomicReference<>(new Digest(0, 0));
        // Reading takes a core and a row group's memory, however many files may be copied at a time.
        workers.forEach(
                parts.size(),
                Runtime.getRuntime().availableProcessors(),
                i -> open.apply(parts.get(i)).drainTo(batch -> {
                    long hash = 0;
                    for (int row = 0; row < batch.rowCount(); row++) {
                        hash += ValueHash.ofRow(0, batch.type(), batch.columns(), row);
                    }
                    total.accumulateAndGet(new Digest(batch.rowCount(), hash), Digest::plus);
                    progress.advance(batch.rowCount());
                }));
        return requireNonNull(total.get());
    }

    /** Searches one share of the keys after another, each of which fits in memory. */
    void refuseDuplicateKey(List<String> primaryKey) {
        RowType keyType = columns.select(primaryKey);
        int[] keyColumns = columns.indexesOf(primaryKey);
        BinaryRowEncoder encoder = new BinaryRowEncoder(keyType);
        long shares = content.rowCount() * KEY_BYTES / (Runtime.getRuntime().maxMemory() / 4) + 1;
        progress.begin("Checking keys", shares * content.rowCount(), ProgressListener.Unit.ROWS);
        LongStream.range(0, shares).forEach(share -> {
            Set<BinaryRow> seen = new HashSet<>();
            BatchReader.concat(content.liveFiles(), file -> content.rowsOf(file, columns))
                    .drainTo(batch -> {
                        List<Vector> keys = batch.columns(keyColumns);
                        for (int row = 0; row < batch.rowCount(); row++) {
                            if (Long.remainderUnsigned(ValueHash.ofRow(1, keyType, keys, row), shares) == share
                                    && !seen.add(encoder.encode(keys, row).toRow())) {
                                throw duplicate(TextForm.describe(batch, keyColumns, row));
                            }
                        }
                        progress.advance(batch.rowCount());
                    });
        });
    }

    private static TarnException duplicate(String key) {
        return TarnException.invalidData("The source has several rows with the key " + key
                + ", and a primary key would keep only one. Choose another key, or none.");
    }
}
