package io.tarn.server.catalog;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.store.Publisher;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the server's own snapshots as it does a client's: under the table's lock, and only for that one step.
 *
 * @param check may refuse to build on a snapshot
 */
public record OwnPublisher(Commits commits, HostedTable table, Check check) implements Publisher {
    /** Throws to stop a commit. */
    public interface Check {
        void before(Snapshot previous, List<ManifestEntry> changes);
    }

    @Override
    public void checkWritable(TableStore store) {
        Publisher.DIRECT.checkWritable(store);
    }

    @Override
    public boolean publish(
            TableStore store, @Nullable Snapshot previous, Snapshot snapshot, List<ManifestEntry> changes) {
        check.before(requireNonNull(previous), changes);
        try {
            return commits.commit(
                    table,
                    snapshot,
                    SnapshotJson.write(snapshot),
                    previous::equals,
                    Optional.of(Totals.growth(changes)));
        } catch (RuntimeException e) {
            throw Publisher.unknownOutcome(e);
        }
    }
}
