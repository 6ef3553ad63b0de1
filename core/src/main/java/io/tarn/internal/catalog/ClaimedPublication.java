package io.tarn.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Publishes a snapshot on storage without an atomic create, so that no writer with other bytes reaches the same file. */
record ClaimedPublication(SnapshotClaims claims, TableStore store) {
    /** An older claim's files may have been removed as orphans. */
    private static final Duration LIFE = Duration.ofHours(1);

    /** After an exception the snapshot may be published, even by a later commit. */
    boolean publish(Snapshot snapshot) {
        Optional<Snapshot> previous = store.snapshots().find(snapshot.id() - 1);
        // After a rollback or a drop an id comes again, but not with the same predecessor.
        String place = store.name() + "/" + snapshot.id() + "/"
                + previous.map(found -> found.delta().fileName()).orElse("");
        String key = UUID.nameUUIDFromBytes(place.getBytes(UTF_8)).toString();
        String own = new String(SnapshotJson.write(snapshot), UTF_8);
        String standing = claims.claim(key, own);
        Snapshot claimed = SnapshotJson.read(store.snapshots().location(snapshot.id()), standing.getBytes(UTF_8));
        boolean isOwn = standing.equals(own);
        boolean published = (isOwn || isIntact(claimed)) && store.snapshots().publish(isOwn ? snapshot : claimed);
        claims.release(key, standing);
        return isOwn && published;
    }

    private boolean isIntact(Snapshot claimed) {
        return store.environment().clock().millis() - claimed.timeMillis() < LIFE.toMillis()
                && store.storage()
                        .fileExists(store.manifests().location(claimed.delta().fileName()));
    }
}
