package io.tarn.internal.objects;

import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Storage;
import io.tarn.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Opens directories, level by level, until there are enough to share out. It never reads a large one to its end. */
record ObjectPlanner(ObjectTable table, PathFilter filter) {
    private static final int SPLITS = 64;
    private static final int MAX_LEVELS = 4;
    private static final int MAX_ENTRIES = 10_000;

    List<Split> plan() {
        List<Split> splits = new ArrayList<>();
        List<String> starts = List.of(filter.commonStart());
        for (int level = 0; level < MAX_LEVELS && starts.size() < SPLITS / 4; level++) {
            starts = descend(starts, splits);
        }
        int each = Math.max(1, (starts.size() + SPLITS - 1) / SPLITS);
        Slices.of(starts, each).forEach(some -> splits.add(new ObjectSplit(List.of(), some)));
        return splits;
    }

    /** Adds splits for the files at one level, and returns the directories there. */
    private List<String> descend(List<String> starts, List<Split> splits) {
        List<List<FileStatus>> listings = Workers.requests().map(starts, this::firstEntries);
        List<String> directories = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            if (listings.get(i).size() > MAX_ENTRIES) {
                splits.add(new ObjectSplit(List.of(), List.of(starts.get(i))));
                continue;
            }
            List<ObjectSplit.Found> files = new ArrayList<>();
            for (FileStatus entry : listings.get(i)) {
                String path = table.pathOf(entry);
                if (!entry.directory()) {
                    files.add(ObjectSplit.Found.of(path, entry));
                } else if (filter.mayMatch(path + "/")) {
                    directories.add(path + "/");
                }
            }
            if (!files.isEmpty()) {
                splits.add(new ObjectSplit(files, List.of()));
            }
        }
        return directories;
    }

    private List<FileStatus> firstEntries(String start) {
        try (Stream<FileStatus> entries = table.browse(start, Storage.Reach.ONE_LEVEL)) {
            return entries.limit(MAX_ENTRIES + 1).toList();
        }
    }
}
