package io.tarn.internal.merge;

import io.tarn.internal.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Files of a bucket that share no key: one level-0 file, or all files of a higher level. */
public record SortedRun(int level, List<ManifestEntry> files) {
    /** Paimon's order of level-0 files. Names settle ties, so that every reader and compaction agrees. */
    private static final Comparator<ManifestEntry> OLDEST_FIRST = Comparator.<ManifestEntry>comparingInt(
                    entry -> -entry.file().level())
            .thenComparingLong(entry -> entry.file().maxSequence())
            .thenComparing(entry -> entry.file().name());

    /** A bucket's runs, oldest first. */
    public static List<SortedRun> of(List<ManifestEntry> bucketFiles) {
        List<ManifestEntry> files = new ArrayList<>(bucketFiles);
        files.sort(OLDEST_FIRST);
        List<SortedRun> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= files.size(); end++) {
            int level = files.get(start).file().level();
            if (end == files.size() || level == 0 || files.get(end).file().level() != level) {
                runs.add(new SortedRun(level, files.subList(start, end)));
                start = end;
            }
        }
        return runs;
    }

    /** Whether every sequence number of each run lies above all those of the runs before it. */
    public static boolean areInSequence(List<SortedRun> runs) {
        long highest = Long.MIN_VALUE;
        for (SortedRun run : runs) {
            long before = highest;
            for (ManifestEntry entry : run.files) {
                if (entry.file().minSequence() <= before) {
                    return false;
                }
                highest = Math.max(highest, entry.file().maxSequence());
            }
        }
        return true;
    }

    public long sizeBytes() {
        return ManifestEntry.sizeBytes(files);
    }

    public boolean mayHoldRetractions() {
        return files.stream().anyMatch(entry -> entry.file().mayHoldRetractions());
    }
}
