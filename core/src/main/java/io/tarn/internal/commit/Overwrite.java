package io.tarn.internal.commit;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.PartitionMatcher;
import io.tarn.internal.store.TableStore;
import java.util.List;
import java.util.Set;

/** Which rows a write replaces. */
public sealed interface Overwrite {
    /** The live files to delete, given the partitions that receive rows. */
    List<ManifestEntry> replacedFiles(TableStore store, LiveFiles live, Set<BinaryRow> written);

    record Nothing() implements Overwrite {
        @Override
        public List<ManifestEntry> replacedFiles(TableStore store, LiveFiles live, Set<BinaryRow> written) {
            return List.of();
        }
    }

    record WrittenPartitions() implements Overwrite {
        @Override
        public List<ManifestEntry> replacedFiles(TableStore store, LiveFiles live, Set<BinaryRow> written) {
            return store.schema().partitionKeys().isEmpty() ? live.all() : live.inPartitions(written);
        }
    }

    record Matching(Filter partitions) implements Overwrite {
        @Override
        public List<ManifestEntry> replacedFiles(TableStore store, LiveFiles live, Set<BinaryRow> written) {
            PartitionMatcher matcher = new PartitionMatcher(store.schema().partitionType(), partitions);
            for (BinaryRow partition : written) {
                if (!matcher.matches(partition)) {
                    throw TarnException.invalidData("Nothing was committed to " + store.name() + ": rows for "
                            + store.paths().describe(partition) + " lie outside the partitions to overwrite.");
                }
            }
            return live.matching(partitions);
        }
    }
}
