package io.tarn.cluster;

import io.tarn.internal.scan.SplitPacker;
import io.tarn.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts small splits together. A split stays within one bucket, and an engine's task costs more than reading a small one. */
public final class SplitGroups {
    private final SplitPacker packer;

    /** Groups that leave work for all {@code cores}, out of all {@code splits} of a scan of a table with these options. */
    public SplitGroups(Map<String, String> options, List<Split> splits, int cores) {
        SplitPacker largest = SplitPacker.of(options);
        long total = splits.stream().mapToLong(split -> weight(split, largest)).sum();
        packer = new SplitPacker(Math.min(largest.targetBytes(), total / cores), largest.openFileCost());
    }

    /** Groups some or all of those splits, keeping their order. */
    public List<List<Split>> of(List<Split> splits) {
        List<List<Split>> groups = new ArrayList<>();
        packer.pack(splits, split -> weight(split, packer), group -> groups.add(List.copyOf(group)));
        return groups;
    }

    private static long weight(Split split, SplitPacker packer) {
        return Math.max(split.sizeBytes(), Math.max(1, split.fileCount()) * packer.openFileCost());
    }
}
