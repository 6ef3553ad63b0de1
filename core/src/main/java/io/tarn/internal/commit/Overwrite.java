package io.tarn.internal.commit;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.PartitionMatcher;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import java.util.List;
import java.util.Set;

/** Which rows a write replaces. */
public sealed interface Overwrite {
    /** Refuses a condition on anything but partition keys. */
    static Overwrite matching(TableName name, TableSchema schema, Predicate partitions) {
        Filter filter = Filter.bind(partitions, schema.columns());
        for (Field column : filter.columns()) {
            if (!schema.partitionKeys().contains(column.name())) {
                throw TarnException.invalidArgument("Cannot overwrite " + name + " by column " + column.name()
                        + ". Only whole partitions are replaced, and its partition keys are " + schema.partitionKeys()
                        + ".");
            }
        }
        return new Matching(filter);
    }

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
