package io.tarn.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.store.Environment;
import io.tarn.server.database.Row;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.storage.Location;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The catalogs of a server. Another server sees a change within a second. */
public final class HostedCatalogs implements AutoCloseable {
    private final ServerDatabase database;
    private final Function<Map<String, String>, Environment> environments;
    private final Cache<String, HostedCatalog> recent =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).build();
    /** Earlier settings stay open, since requests may still be using them. */
    private final Map<CatalogSettings, HostedCatalog> open = new ConcurrentHashMap<>();

    public HostedCatalogs(ServerDatabase database, Function<Map<String, String>, Environment> environments) {
        this.database = database;
        this.environments = environments;
    }

    public List<CatalogSettings> list() {
        return database.list(HostedCatalogs::settings, "SELECT * FROM catalogs ORDER BY name");
    }

    public Optional<HostedCatalog> find(String name) {
        return Optional.ofNullable(recent.get(
                name,
                unused -> database.find(HostedCatalogs::settings, "SELECT * FROM catalogs WHERE name = ?", name)
                        .map(this::open)
                        .orElse(null)));
    }

    public HostedCatalog get(String name) {
        return find(name).orElseThrow(() -> ApiException.missing("CATALOG", name));
    }

    /** Returns false if the name was taken. */
    public boolean create(CatalogSettings settings) {
        check(settings);
        return database.update(
                        "INSERT INTO catalogs (name, warehouse, options, external_locations) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        settings.name(),
                        settings.warehouse().path(),
                        Json.text(settings.options()),
                        externalText(settings))
                > 0;
    }

    /** Changes everything but the warehouse. */
    public void update(CatalogSettings settings) {
        check(settings);
        database.update(
                "UPDATE catalogs SET options = ?, external_locations = ? WHERE name = ?",
                Json.text(settings.options()),
                externalText(settings),
                settings.name());
        recent.invalidate(settings.name());
    }

    /** Forgets a catalog that has no databases. No file is deleted, not even those of its dropped tables. */
    public void delete(String name) {
        get(name);
        if (database.exists("SELECT 1 FROM databases WHERE catalog = ?", name)) {
            throw TarnException.invalidArgument("The catalog " + name + " still has databases. Drop them first.");
        }
        database.transaction(sql -> sql.update("DELETE FROM entries WHERE catalog = ? AND purge_at IS NOT NULL", name)
                + sql.update("DELETE FROM catalogs WHERE name = ?", name));
        recent.invalidate(name);
    }

    private void check(CatalogSettings settings) {
        for (CatalogSettings other : list()) {
            if (!other.name().equals(settings.name()) && Places.overlap(other.warehouse(), settings.warehouse())) {
                throw TarnException.invalidArgument("The warehouse " + settings.warehouse()
                        + " overlaps that of the catalog " + other.name() + ". Choose another.");
            }
        }
        try {
            // Wrong keys and addresses show now, rather than at the first table.
            open(settings).environment().storage().list(settings.warehouse());
        } catch (TarnException e) {
            throw TarnException.invalidArgument(
                    "Cannot use the warehouse of " + settings.name() + ". " + e.getMessage());
        }
    }

    private HostedCatalog open(CatalogSettings settings) {
        return open.computeIfAbsent(settings, unused -> {
            Environment environment = environments.apply(settings.options());
            return new HostedCatalog(
                    settings,
                    environment,
                    StorageCredentials.of(settings.warehouse(), settings.options(), environment.clock()));
        });
    }

    private static String externalText(CatalogSettings settings) {
        return Json.text(Map.of(
                "locations",
                settings.externalLocations().stream().map(Location::path).toList()));
    }

    private static CatalogSettings settings(Row row) {
        return new CatalogSettings(
                row.text("name"),
                new Location(row.text("warehouse")),
                JsonObject.parse(row.text("options")).asTextMap(),
                JsonObject.parse(row.text("external_locations")).texts("locations").stream()
                        .map(Location::new)
                        .toList());
    }

    @Override
    public void close() {
        open.values().forEach(HostedCatalog::close);
    }
}
