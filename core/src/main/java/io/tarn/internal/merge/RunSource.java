package io.tarn.internal.merge;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A sorted run that is not yet open.
 *
 * @param memoryBytes about how much heap reading it takes
 */
public record RunSource(long memoryBytes, Supplier<BatchReader> open) {
    private static final long BYTES_PER_COLUMN = 384 << 10;

    /** A run whose files are opened in key order, one at a time. */
    public static RunSource of(
            TableStore store, SortedRun run, RowType columns, Function<ManifestEntry, BatchReader> read) {
        List<List<ManifestEntry>> pieces = Sections.of(store.schema().keyType(), run.files());
        if (pieces.size() < run.files().size()) {
            throw TarnException.corruptFile(
                    store.locate(run.files().get(0)).parent(), "files of level " + run.level() + " overlap", null);
        }
        return of(columns, run.sizeBytes(), () -> BatchReader.concat(pieces, piece -> read.apply(piece.get(0))));
    }

    /** Reading takes some pages for each column, and never much more than the content. */
    static RunSource of(RowType columns, long fileBytes, Supplier<BatchReader> open) {
        return new RunSource(Math.min(leafCount(columns) * BYTES_PER_COLUMN, 16 * fileBytes), open);
    }

    private static int leafCount(DataType type) {
        return type instanceof ScalarType
                ? 1
                : type.children().stream().mapToInt(RunSource::leafCount).sum();
    }

    /** A reader that holds nothing until it is first read. */
    BatchReader openLazily() {
        return BatchReader.concat(List.of(open), Supplier::get);
    }
}
