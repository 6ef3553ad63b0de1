package io.tarn.internal.diff;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.ScratchDirectory;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two sides in any order, by holding the old one in memory. If that does not fit, both are scattered by hash
 * to temporary files, and each pair of files is compared in the same way. With all columns as the key, the result is a
 * difference of multisets.
 */
final class HashedDiff implements BatchReader {
    private static final int PARTS = 16;

    /** @param depth how often the rows were scattered already, each time by another hash */
    record Spec(RowType type, List<String> key, long memoryBytes, int depth) {
        int hash(Batch keys, int row) {
            return (int) (ValueHash.ofRow(depth, keys.type(), keys.columns(), row) >>> Integer.SIZE);
        }

        Batch keysOf(Batch rows) {
            return rows.select(type.indexesOf(key));
        }
    }

    private final Spec spec;
    private final Supplier<BatchReader> before;
    private final Supplier<BatchReader> after;
    private @Nullable BatchReader changes;
    private @Nullable ScratchDirectory scratch;

    /** The old side may be opened twice. */
    HashedDiff(Spec spec, Supplier<BatchReader> before, Supplier<BatchReader> after) {
        this.spec = spec;
        this.before = before;
        this.after = after;
    }

    @Override
    public @Nullable Batch next() {
        if (changes == null) {
            changes = compareInMemory().orElseGet(this::compareInParts);
        }
        return changes.next();
    }

    private Optional<BatchReader> compareInMemory() {
        OldRows old = new OldRows(spec);
        try (BatchReader rows = before.get()) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                // A row or two may exceed any budget, and scattering them again would not help.
                if (old.retainedBytes() > spec.memoryBytes() && old.size() > PARTS) {
                    return Optional.empty();
                }
                old.add(batch);
            }
        }
        List<Supplier<BatchReader>> phases = List.of(() -> after.get().map(old::match), old::unmatched);
        return Optional.of(BatchReader.concat(phases, Supplier::get));
    }

    private BatchReader compareInParts() {
        ScratchDirectory directory = new ScratchDirectory();
        scratch = directory;
        List<Location> oldParts = scatter(before, directory);
        List<Location> newParts = scatter(after, directory);
        Spec deeper = new Spec(spec.type(), spec.key(), spec.memoryBytes(), spec.depth() + 1);
        return BatchReader.concat(
                IntStream.range(0, PARTS).boxed().toList(),
                part -> new HashedDiff(deeper, () -> open(oldParts.get(part)), () -> open(newParts.get(part))));
    }

    private List<Location> scatter(Supplier<BatchReader> side, ScratchDirectory directory) {
        WriteRequest request =
                new WriteRequest(spec.type(), Map.of(), Map.of(), spec.memoryBytes() / PARTS, new Workers(1));
        List<Location> files = new ArrayList<>();
        List<FileWriter> writers = new ArrayList<>();
        try (BatchReader rows = side.get()) {
            for (int part = 0; part < PARTS; part++) {
                files.add(Location.of(directory.newFile()));
                writers.add(ParquetFormat.INSTANCE.write(new LocalStorage().create(files.get(part)), request));
            }
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                scatter(batch, writers);
            }
            writers.forEach(FileWriter::finish);
        } finally {
            writers.forEach(FileWriter::close);
        }
        return files;
    }

    private void scatter(Batch batch, List<FileWriter> writers) {
        Batch keys = spec.keysOf(batch);
        int[][] rows = new int[PARTS][batch.rowCount()];
        int[] counts = new int[PARTS];
        for (int row = 0; row < batch.rowCount(); row++) {
            int part = spec.hash(keys, row) & (PARTS - 1);
            rows[part][counts[part]++] = row;
        }
        for (int part = 0; part < PARTS; part++) {
            if (counts[part] > 0) {
                writers.get(part).write(batch.take(rows[part], 0, counts[part], null));
            }
        }
    }

    private BatchReader open(Location part) {
        return ParquetFormat.INSTANCE.read(new LocalStorage().open(part), ReadRequest.of(spec.type()));
    }

    @Override
    public void close() {
        try {
            if (changes != null) {
                changes.close();
            }
        } finally {
            if (scratch != null) {
                scratch.close();
            }
        }
    }
}
