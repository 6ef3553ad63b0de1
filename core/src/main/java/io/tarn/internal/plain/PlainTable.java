package io.tarn.internal.plain;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.ReadGuard;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import io.tarn.table.KeyLookup;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.table.TableEditor;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table without snapshots. */
public interface PlainTable extends Table {
    /** Starts the name of a file that is written and not yet committed. Every reader of such tables passes over it. */
    String STAGED_PREFIX = ".tarn-staged-";

    /** Refuses a split or message that another release has serialised differently. */
    static void checkVersion(int found, int known) {
        if (found != known) {
            throw TarnException.unsupported("Cannot use a split or commit message of version " + found + ", only of "
                    + known + ". Finish the job with the release that began it.");
        }
    }

    /** The same rows under a schema with other options. */
    PlainTable withSchema(TableSchema schema);

    /** Lists the work for a filter on the table's columns. */
    List<Split> plan(Filter filter);

    /** Some columns of the rows of a split that match the filter it was planned with. */
    BatchReader read(Split split, RowType columns, Filter filter);

    default TarnException lacks(String feature) {
        return TableType.of(schema().options()).lacks(name(), feature);
    }

    @Override
    default Optional<Snapshot> latestSnapshot() {
        return Optional.empty();
    }

    @Override
    default Table withOptions(Map<String, String> options) {
        PlainOptions.checkForJob(name(), schema(), options);
        return withSchema(schema().withOptions(options));
    }

    @Override
    default Scan newScan() {
        if (ReadGuard.isDemandedBy(schema().options())) {
            throw lacks("row filters or column masks ('query-auth.enabled')");
        }
        return new PlainScan(this, schema().columns(), Predicate.and());
    }

    @Override
    default StreamScan newStreamScan() {
        throw lacks("streaming reads");
    }

    @Override
    default KeyLookup newLookup() {
        throw lacks("lookups by key");
    }

    @Override
    default TableEditor editor() {
        throw lacks("row-level changes (UPDATE, DELETE or MERGE)");
    }

    @Override
    default Compaction planCompaction() {
        throw lacks("compaction");
    }
}
