package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.internal.datafile.DataFileReader;
import io.tarn.internal.datafile.ResidualFilter;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/** Reads files of one bucket as the table means them: in a primary-key table, merged and in key order. */
public final class BucketReader {
    private static final Filter ADDITIONS = Filter.bind(
            Predicate.in(SystemColumns.KIND.name(), List.of(RowKind.INSERT.code(), RowKind.UPDATE_AFTER.code())),
            RowType.of(SystemColumns.KIND));

    private final TableStore store;
    private final RowType columns;
    private final Filter filter;
    private final Retractions retractions;

    /** The columns may include {@link SystemColumns}. The filter applies to the merged rows. */
    public BucketReader(TableStore store, RowType columns, Filter filter, Retractions retractions) {
        this.store = store;
        this.columns = columns;
        this.filter = filter;
        this.retractions = retractions;
    }

    public BatchReader read(List<ManifestEntry> files) {
        if (!store.schema().hasPrimaryKey()) {
            return BatchReader.concat(files, file -> readFile(file, columns, filter));
        }
        return BatchReader.concat(Sections.of(store.schema().keyType(), files), this::readSection);
    }

    private BatchReader readSection(List<ManifestEntry> section) {
        if (section.size() == 1) {
            boolean hides =
                    retractions == Retractions.DROP && section.get(0).file().mayHoldRetractions();
            return readFile(section.get(0), columns, hides ? Filter.and(List.of(filter, ADDITIONS)) : filter);
        }
        // A condition on anything but the key could skip a key's newest version and revive an older one.
        List<String> key = store.schema().trimmedKey();
        return ResidualFilter.read(columns, filter.beyond(key), output -> merge(section, output, filter.on(key)));
    }

    private BatchReader merge(List<ManifestEntry> section, RowType output, Filter keyFilter) {
        RowType keyType = store.schema().keyType();
        List<SortedRun> runs = SortedRun.of(section);
        MergeSpec spec = new MergeSpec(
                keyType,
                output,
                retractions,
                !SortedRun.areInSequence(runs),
                runs.stream().anyMatch(SortedRun::mayHoldRetractions));
        RowType input = spec.inputType();
        List<RunSource> sources = new ArrayList<>();
        for (SortedRun run : runs) {
            List<List<ManifestEntry>> pieces = Sections.of(keyType, run.files());
            if (pieces.size() < run.files().size()) {
                throw TarnException.corruptFile(
                        store.locate(run.files().get(0)).parent(), "files of level " + run.level() + " overlap", null);
            }
            sources.add(new RunSource(
                    BoundedMerge.readerBytes(input, run.sizeBytes()),
                    () -> BatchReader.concat(pieces, piece -> readFile(piece.get(0), input, keyFilter))));
        }
        return new BoundedMerge(sources, spec, store.memory());
    }

    private BatchReader readFile(ManifestEntry file, RowType fileColumns, Filter fileFilter) {
        return DataFileReader.open(store, file, new ReadRequest(fileColumns, fileFilter, Batch.DEFAULT_ROWS));
    }
}
