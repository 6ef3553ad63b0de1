package io.tarn.internal.compaction;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.merge.SortedRun;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * Size-tiered compaction of a primary-key bucket: the newest runs are merged while they are of like size.
 *
 * <p>The format wants newer runs on lower levels, with level 0 newest. So an old level-0 file that is left out of a
 * merge is moved to a free level above it, which costs no rewrite.
 */
final class MergeTreePolicy implements CompactionPolicy {
    private final TableSchema schema;
    private final int trigger;
    private final int maxAmplificationPercent;
    private final int sizeRatioPercent;
    private final int topLevel;

    MergeTreePolicy(TableSchema schema) {
        this.schema = schema;
        trigger = CompactionOptions.RUN_TRIGGER.get(schema.options());
        maxAmplificationPercent = CompactionOptions.MAX_AMPLIFICATION.get(schema.options());
        sizeRatioPercent = CompactionOptions.SIZE_RATIO.get(schema.options());
        topLevel = CompactionOptions.LEVELS
                .find(schema.options())
                .map(levels -> levels - 1)
                .orElse(trigger);
    }

    @Override
    public boolean isDueAfter(Snapshot commit, int addedFiles) {
        return true;
    }

    @Override
    public List<Rewrite> automatic(List<ManifestEntry> files) {
        List<SortedRun> runs = SortedRun.of(files);
        return runs.size() < Math.max(2, trigger) ? List.of() : mergeNewest(runs, runsToLeave(runs));
    }

    @Override
    public List<Rewrite> full(List<ManifestEntry> files) {
        return mergeNewest(SortedRun.of(files), 0);
    }

    private int runsToLeave(List<SortedRun> runs) {
        long oldestBytes = runs.get(0).sizeBytes();
        if ((bytesFrom(runs, 0) - oldestBytes) * 100.0 > (double) oldestBytes * maxAmplificationPercent) {
            return 0;
        }
        int left = Math.max(0, trigger - 2);
        while (left > 0
                && runs.get(left - 1).sizeBytes() * 100.0 <= bytesFrom(runs, left) * (100.0 + sizeRatioPercent)) {
            left--;
        }
        return left;
    }

    private static long bytesFrom(List<SortedRun> runs, int from) {
        return runs.subList(from, runs.size()).stream()
                .mapToLong(SortedRun::sizeBytes)
                .sum();
    }

    /** Merges all but the oldest {@code leave} runs, or more where no level would be free. */
    private List<Rewrite> mergeNewest(List<SortedRun> runs, int leave) {
        List<Rewrite> rewrites = new ArrayList<>();
        int freeLevel = Math.max(topLevel, runs.get(0).level());
        int left = 0;
        for (; left < leave; left++) {
            SortedRun run = runs.get(left);
            int level = run.level() > 0 ? run.level() : freeLevel;
            if (level <= 1) {
                break;
            }
            if (run.level() == 0) {
                rewrites.add(Rewrite.of(schema, run.files(), level, left == 0 ? Retractions.DROP : Retractions.KEEP));
            }
            freeLevel = level - 1;
        }
        List<ManifestEntry> merged = runs.subList(left, runs.size()).stream()
                .flatMap(run -> run.files().stream())
                .toList();
        rewrites.add(Rewrite.of(schema, merged, freeLevel, left == 0 ? Retractions.DROP : Retractions.KEEP));
        return rewrites;
    }
}
