package io.tarn.server;

import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.manifest.ManifestWarmUp;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.server.api.Api;
import io.tarn.server.api.Services;
import io.tarn.server.console.ConsoleEndpoints;
import io.tarn.server.console.ConsoleFiles;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.HttpServer;
import io.tarn.server.maintenance.Maintenance;
import io.tarn.server.maintenance.RequestedCompaction;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** A running server. Closing it lets the requests under way finish. */
public final class TarnServer implements AutoCloseable {
    private static final long HOUSEKEEPING_MINUTES = 10;

    /** Closed in reverse. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final Services services;
    private final Api api;
    private final List<String> notices;
    private final HttpServer http;
    private final Maintenance maintenance;

    private TarnServer(ServerSettings settings, Clock clock, Function<Map<String, String>, Storage> storages) {
        try {
            DataDirectory directory = new DataDirectory(settings.dataDirectory());
            closers.push(directory::close);
            ServerDatabase database = ServerDatabase.open(
                    Objects.requireNonNullElseGet(settings.databaseUrl(), directory::claimSqlite),
                    settings.databasePassword());
            closers.push(database::close);
            MemoryBudget memory = new MemoryBudget(
                    Runtime.getRuntime().maxMemory(), Runtime.getRuntime().availableProcessors());
            services = Services.on(
                    database,
                    Optional.ofNullable(settings.oidc()),
                    options -> new Environment(storages.apply(options), Workers.shared(), memory, clock),
                    clock);
            closers.push(services.catalogs()::close);
            notices = FirstStart.run(services, settings, directory);
            ConsoleEndpoints console = new ConsoleEndpoints(
                    services,
                    new RequestedCompaction(
                            settings.maintenance(), database, services.catalogs(), services.commits(), clock));
            api = new Api(services, settings.requestsPerSecond(), console::addTo);
            http = new HttpServer(settings.listener(), new ConsoleFiles(api));
            closers.push(http::close);
            directory.noteAddress(http.uri());
            maintenance = new Maintenance(
                    settings.maintenance(), database, services.catalogs(), services.commits(), api.metrics(), clock);
            closers.push(maintenance::close);
            ScheduledExecutorService housekeeper =
                    Executors.newScheduledThreadPool(2, task -> new Thread(task, "tarn-housekeeping"));
            closers.push(housekeeper::shutdownNow);
            ScheduledFuture<?> unused =
                    housekeeper.scheduleWithFixedDelay(this::keepHouse, 1, HOUSEKEEPING_MINUTES, TimeUnit.MINUTES);
            long millis = settings.maintenance().interval().toMillis();
            if (millis > 0) {
                unused = housekeeper.scheduleWithFixedDelay(this::startRound, millis, millis, TimeUnit.MILLISECONDS);
            }
        } catch (RuntimeException e) {
            closers.forEach(Runnable::run);
            throw e;
        }
    }

    public static TarnServer start(ServerSettings settings) {
        return start(settings, Clock.systemUTC(), Storages::open);
    }

    /** The function opens a catalog's storage from its options. */
    public static TarnServer start(
            ServerSettings settings, Clock clock, Function<Map<String, String>, Storage> storages) {
        return new TarnServer(settings, clock, storages);
    }

    /** Has Java compile the code that the first request about a large table would wait for. */
    public static void warmUp() {
        ManifestWarmUp.run();
    }

    public URI uri() {
        return http.uri();
    }

    /** What this start set up, for the operator. */
    public List<String> notices() {
        return notices;
    }

    /** Every route that needs authentication, as a method, a space and a path. */
    public List<String> routes() {
        return api.routes();
    }

    /** The next round does not wait for this one, so one long visit holds up no other table. */
    private void startRound() {
        CompletableFuture<Void> unused = maintenance.startRound();
    }

    /** Visits the tables that are due, and waits for that. The server does this by itself. */
    public void maintain() {
        maintenance.startRound().join();
    }

    /** Purges what was dropped a week ago, and old audit events. The server does this by itself. */
    public void keepHouse() {
        try {
            services.trash().purge();
            services.audit().expire();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(TarnServer.class).warn("Housekeeping failed, and will be tried again.", e);
        }
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
