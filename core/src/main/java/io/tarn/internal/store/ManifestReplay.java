package io.tarn.internal.store;

import io.tarn.internal.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cancels each addition of a file against its later deletion. */
public final class ManifestReplay {
    private ManifestReplay() {}

    /** What the manifests' entries add up to, in order. A deletion stays if its addition is not among them. */
    public static List<ManifestEntry> net(List<List<ManifestEntry>> manifests) {
        List<ManifestEntry> entries = new ArrayList<>();
        manifests.forEach(entries::addAll);
        Map<FileIdentity, Integer> deletions = new HashMap<>();
        BitSet cancelled = new BitSet();
        for (int i = entries.size() - 1; i >= 0; i--) {
            ManifestEntry entry = entries.get(i);
            if (entry.kind() == ManifestEntry.Kind.DELETE) {
                deletions.put(FileIdentity.of(entry), i);
            } else if (!deletions.isEmpty()) {
                Integer deletion = deletions.remove(FileIdentity.of(entry));
                if (deletion != null) {
                    cancelled.set(i);
                    cancelled.set(deletion);
                }
            }
        }
        if (cancelled.isEmpty()) {
            return entries;
        }
        List<ManifestEntry> kept = new ArrayList<>();
        for (int i = cancelled.nextClearBit(0); i < entries.size(); i = cancelled.nextClearBit(i + 1)) {
            kept.add(entries.get(i));
        }
        return kept;
    }
}
