package io.tarn.internal.merge;

import io.tarn.data.Vector;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.sort.KeySorter;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/** Cuts a bucket's key range where no file spans the cut. Only the files of one section need merging. */
public final class Sections {
    private Sections() {}

    /** The sections in key order, each with its files in the order of their first keys. */
    public static List<List<ManifestEntry>> of(RowType keyType, List<ManifestEntry> files) {
        if (files.size() <= 1) {
            return files.isEmpty() ? List.of() : List.of(files);
        }
        KeyOrder keys = new KeyOrder(keyType);
        List<Vector> first = keys.keysOf(files, DataFile::minKey);
        List<Vector> last = keys.keysOf(files, DataFile::maxKey);
        int[] order = new KeySorter(keyType).sort(first, files.size()).order();
        List<List<ManifestEntry>> sections = new ArrayList<>();
        int furthest = order[0];
        for (int i = 0; i < files.size(); i++) {
            int file = order[i];
            if (i == 0 || keys.compare(first, file, last, furthest) > 0) {
                sections.add(new ArrayList<>());
            }
            sections.get(sections.size() - 1).add(files.get(file));
            furthest = keys.compare(last, file, last, furthest) > 0 ? file : furthest;
        }
        return sections;
    }
}
