package io.tarn.internal.manifest;

import io.tarn.types.RowType;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Works out what a list records of a manifest. */
final class ManifestSummary {
    private ManifestSummary() {}

    /** There must be at least one entry. */
    static ManifestFile of(
            String name, long sizeBytes, long schemaId, RowType partitionType, List<ManifestEntry> entries) {
        IntSummaryStatistics buckets = new IntSummaryStatistics();
        IntSummaryStatistics levels = new IntSummaryStatistics();
        IntSummaryStatistics totals = new IntSummaryStatistics();
        LongSummaryStatistics rowIds = new LongSummaryStatistics();
        long added = 0;
        for (ManifestEntry entry : entries) {
            added += entry.kind() == ManifestEntry.Kind.ADD ? 1 : 0;
            buckets.accept(entry.bucket());
            levels.accept(entry.file().level());
            totals.accept(entry.totalBuckets());
            Long firstRowId = entry.file().extras().firstRowId();
            if (firstRowId != null) {
                rowIds.accept(firstRowId);
                rowIds.accept(firstRowId + entry.file().rowCount() - 1);
            }
        }
        boolean allHaveRowIds = rowIds.getCount() == 2L * entries.size();
        return new ManifestFile(
                name,
                sizeBytes,
                added,
                entries.size() - added,
                partitionType.size() == 0 ? Stats.EMPTY : new PartitionOrder(partitionType, entries).stats(),
                schemaId,
                buckets.getMin(),
                buckets.getMax(),
                levels.getMin(),
                levels.getMax(),
                allHaveRowIds ? rowIds.getMin() : null,
                allHaveRowIds ? rowIds.getMax() : null,
                totals.getMin() > 0 && totals.getMin() == totals.getMax() ? totals.getMin() : null,
                null);
    }
}
