package io.tarn.internal.rest;

import static java.util.Objects.requireNonNull;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Storage;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The storage clients that data tokens open, one for each table, shared by its handles. Thread-safe. A client is closed once
 * it has been replaced, or pushed out by those of other tables, and its last user is done.
 */
public final class DataTokens implements AutoCloseable {
    private static final int MAX_TABLES = 64;
    private static final long MAX_MARGIN_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** Keeps a server that fails, or whose tokens seem to be born expired, from being asked at each file operation. */
    private static final long MIN_INTERVAL_MILLIS = 5000;

    private final Map<String, String> catalogOptions;
    private final Function<Map<String, String>, Storage> storages;
    private final InstantSource clock;
    private final Map<String, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    /** A storage client with a count of its users, of which its slot is one. */
    static final class Client {
        final Storage storage;
        final Map<String, String> options;
        private final AtomicInteger users = new AtomicInteger(1);

        private Client(Storage storage, Map<String, String> options) {
            this.options = options;
            this.storage = storage;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                storage.close();
            }
        }
    }

    public DataTokens(
            Map<String, String> catalogOptions, Function<Map<String, String>, Storage> storages, InstantSource clock) {
        this.catalogOptions = catalogOptions;
        this.storages = storages;
        this.clock = clock;
    }

    /** A storage for one table's files, which needs no closing. */
    public Storage storage(RestClient client, TableEntry table) {
        return storage(new BoundTable(client, table, false));
    }

    Storage storage(BoundTable table) {
        return new TokenStorage(() -> acquire(table));
    }

    private Client acquire(BoundTable table) {
        Client client = null;
        while (client == null) {
            client = slot(table.entry().id()).acquire(table);
        }
        return client;
    }

    private Slot slot(String tableId) {
        Slot slot;
        Slot eldest = null;
        synchronized (slots) {
            slot = slots.computeIfAbsent(tableId, id -> new Slot());
            if (slots.size() > MAX_TABLES) {
                eldest = slots.remove(slots.keySet().iterator().next());
            }
        }
        if (eldest != null) {
            eldest.retire();
        }
        return slot;
    }

    @Override
    public void close() {
        List<Slot> all;
        synchronized (slots) {
            all = List.copyOf(slots.values());
            slots.clear();
        }
        all.forEach(Slot::retire);
    }

    private final class Slot {
        private @Nullable Client client;
        private DataToken token = new DataToken(Map.of(), 0);
        private long dueMillis;
        private boolean isRetired;

        /** Returns null if the slot was retired since it was found. */
        synchronized @Nullable Client acquire(BoundTable table) {
            if (isRetired) {
                return null;
            }
            if (client == null || clock.millis() >= dueMillis) {
                refresh(table);
            }
            requireNonNull(client).users.incrementAndGet();
            return client;
        }

        private void refresh(BoundTable table) {
            DataToken fresh;
            try {
                fresh = table.dataToken();
            } catch (TarnException e) {
                // An outage need not stop work while the old token lasts. A refusal does.
                boolean isOutage = e.code() == ErrorCode.STORAGE || e.code() == ErrorCode.LIMIT_EXCEEDED;
                if (client == null || !isOutage || clock.millis() >= token.expiresAtMillis()) {
                    throw e;
                }
                dueMillis = clock.millis() + MIN_INTERVAL_MILLIS;
                return;
            }
            if (client == null || !fresh.options().equals(token.options())) {
                adopt(optionsOf(fresh));
            }
            token = fresh;
            long lifeMillis = fresh.expiresAtMillis() - clock.millis();
            dueMillis = clock.millis()
                    + Math.max(MIN_INTERVAL_MILLIS, lifeMillis - Math.min(MAX_MARGIN_MILLIS, lifeMillis / 2));
        }

        private void adopt(Map<String, String> options) {
            Client old = client;
            client = new Client(storages.apply(options), options);
            if (old != null) {
                old.release();
            }
        }

        private Map<String, String> optionsOf(DataToken fresh) {
            Map<String, String> options = new HashMap<>(catalogOptions);
            options.putAll(fresh.options());
            RestOptions.OSS_ENDPOINT
                    .find(catalogOptions)
                    .ifPresent(endpoint -> options.put("fs.oss.endpoint", endpoint));
            return options;
        }

        synchronized void retire() {
            isRetired = true;
            if (client != null) {
                client.release();
                client = null;
            }
        }
    }
}
