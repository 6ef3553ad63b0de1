package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.check.TableCheck;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * Verifies every retained snapshot and tag of a table and its branches: manifests, page checksums, row counts,
 * statistics, key order, bucket placement and deletion vectors. It changes nothing, and writers may go on meanwhile.
 */
public final class Check {
    private Check() {}

    /** What was read, and a line for each fault that names its place. The table is sound if there is none. */
    public record Report(int snapshotCount, int fileCount, long rowCount, List<String> faults) {}

    /** Checks a table with all its branches, or the one branch that the table's name gives. */
    public static Report run(Table table, ProgressListener progress) {
        StoredTable.refusePlain(table);
        if (!(table instanceof StoredTable stored)) {
            throw TarnException.invalidArgument(
                    table.name() + " has no files of its own. Name a table that holds data.");
        }
        StoredTable.unrestricted(table, "check");
        List<StoredTable> branches = new ArrayList<>(List.of(stored));
        if (table.name().equals(table.name().onBranch(TableName.MAIN_BRANCH))) {
            stored.store()
                    .branches()
                    .list()
                    .keySet()
                    .forEach(branch -> branches.add((StoredTable) stored.onBranch(branch)));
        }
        branches.forEach(branch -> TableFeatures.checkReadable(branch.name(), branch.schema()));
        TableCheck check =
                new TableCheck(branches.stream().map(StoredTable::store).toList());
        long rowCount = ManifestEntry.rowCount(check.files());
        progress.begin("Checking", rowCount, ProgressListener.Unit.ROWS);
        check.checkFiles(progress::advance);
        return new Report(check.snapshotCount(), check.files().size(), rowCount, check.faults());
    }
}
