package io.tarn.internal.compaction;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.store.FileIdentity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** The compaction of one bucket, which is committed whole or not at all. */
final class CompactionTask {
    private final List<Rewrite> rewrites;
    private final List<ManifestEntry> outputs = new ArrayList<>();

    CompactionTask(List<Rewrite> rewrites) {
        this.rewrites = rewrites;
    }

    List<ManifestEntry> changedInputs() {
        return rewrites.stream()
                .flatMap(rewrite -> rewrite.changedInputs().stream())
                .toList();
    }

    long rewrittenRows() {
        return rewrites.stream().mapToLong(Rewrite::rewrittenRows).sum();
    }

    /** The files that replace {@link #changedInputs()}, once this task has run. */
    List<ManifestEntry> outputs() {
        return outputs;
    }

    void run(FileRewriter rewriter, LongConsumer progress) {
        for (Rewrite rewrite : rewrites) {
            Set<FileIdentity> unchanged = identities(rewrite.inputs());
            unchanged.removeAll(identities(rewrite.changedInputs()));
            for (ManifestEntry entry : rewriter.run(rewrite.steps(), rewrite.retractions(), progress)) {
                if (!unchanged.contains(FileIdentity.of(entry))) {
                    outputs.add(entry.withFile(entry.file().atLevel(rewrite.level())));
                }
            }
        }
    }

    /** The outputs that this task wrote, rather than moved. */
    List<ManifestEntry> writtenFiles() {
        Set<String> moved =
                changedInputs().stream().map(entry -> entry.file().name()).collect(Collectors.toSet());
        return outputs.stream()
                .filter(entry -> !moved.contains(entry.file().name()))
                .toList();
    }

    /** Whether the inputs are all still live, and no other file has entered a level that this task fills. */
    boolean fits(List<ManifestEntry> liveFiles) {
        Set<FileIdentity> inputs = new HashSet<>();
        BitSet levels = new BitSet();
        for (Rewrite rewrite : rewrites) {
            inputs.addAll(identities(rewrite.inputs()));
            levels.set(rewrite.level());
        }
        levels.clear(0);
        for (ManifestEntry entry : liveFiles) {
            if (!inputs.remove(FileIdentity.of(entry))
                    && levels.get(entry.file().level())) {
                return false;
            }
        }
        return inputs.isEmpty();
    }

    private static Set<FileIdentity> identities(List<ManifestEntry> files) {
        return files.stream().map(FileIdentity::of).collect(Collectors.toCollection(HashSet::new));
    }
}
