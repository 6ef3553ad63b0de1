package io.tarn.internal.compaction;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Renewal;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.snapshot.HoldStore;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.Location;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Asks a table's server not to compact it, for work that would fail if its files were replaced. It is only a request:
 * commits check for conflicts all the same. Without a server it does nothing. Thread-safe.
 */
public final class Hold implements AutoCloseable {
    private static final Duration BETWEEN_RENEWALS = HoldStore.LEASE.dividedBy(6);

    private final TableStore store;
    private final String name;
    private volatile @Nullable Location file;
    private volatile @Nullable Renewal renewal;

    public Hold(TableStore store) {
        this(store, Uuids.next());
    }

    /** A hold that another process may have taken. */
    public Hold(TableStore store, String name) {
        this.store = store;
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Holds for one lease, and so need not be closed. */
    public synchronized void takeBriefly() {
        if (!store.environment().publisher().isServed()) {
            return;
        }
        Location location = store.holds().locate(name);
        file = location;
        try {
            store.storage().replace(location, new byte[0]);
        } catch (TarnException e) {
            LoggerFactory.getLogger(Hold.class)
                    .warn("The server may compact {} meanwhile. {}", store.name(), e.getMessage());
        }
    }

    /** Holds until it is closed, or for {@code longest} if it never is. */
    public void keep(Duration longest) {
        if (renewal != null || !store.environment().publisher().isServed()) {
            return;
        }
        takeBriefly();
        long startNanos = System.nanoTime();
        renewal = new Renewal(BETWEEN_RENEWALS, () -> {
            if (Duration.ofNanos(System.nanoTime() - startNanos).compareTo(longest) < 0) {
                takeBriefly();
            } else {
                close();
            }
        });
    }

    @Override
    public void close() {
        Renewal running = renewal;
        if (running != null) {
            running.close();
        }
        Location written = file;
        file = null;
        if (written != null) {
            store.discard(List.of(written));
        }
    }
}
