package io.tarn.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.schema.TableType;
import io.tarn.server.access.Caller;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.database.Sql;
import io.tarn.server.http.ApiException;
import io.tarn.storage.Location;
import java.net.URLDecoder;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Registers, marks and forgets partitions. It touches no file. Each call happens wholly or not at all. */
public record PartitionRegistry(ServerDatabase database, ExternalLocations externalLocations, Clock clock) {
    private static final Pattern KEY_NAME = Pattern.compile("(^|/)[^=/]*=");
    private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** A partition to register, or to update if it is registered. */
    public record Request(Map<String, String> spec, Partition.@Nullable Figures figures, Map<String, String> options) {}

    public enum Existing {
        REFUSE,
        ADD_FIGURES,
        REPLACE_FIGURES
    }

    /** The specs that a call changed, and those that were already as it wanted. */
    public record Outcome(List<Map<String, String>> changed, List<Map<String, String>> unchanged) {
        Outcome() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    public Outcome register(Caller caller, HostedTable table, List<Request> requests, Existing existing) {
        List<String> keys = managedKeys(table);
        List<Request> checked =
                requests.stream().map(request -> checked(table, keys, request)).toList();
        return locked(table, sql -> {
            Outcome outcome = new Outcome();
            for (Request request : checked) {
                Optional<Partition> old = find(sql, table, request.spec());
                if (old.isPresent() && existing == Existing.REFUSE) {
                    throw ApiException.taken("PARTITION", old.get().name());
                }
                store(
                        sql,
                        table,
                        updated(old.orElseGet(() -> blank(caller, request.spec())), request, existing, caller));
                (old.isEmpty() ? outcome.changed() : outcome.unchanged()).add(request.spec());
            }
            return outcome;
        });
    }

    public Outcome drop(HostedTable table, List<Map<String, String>> specs, boolean ignoreMissing) {
        List<String> keys = managedKeys(table);
        return locked(table, sql -> {
            Outcome outcome = new Outcome();
            for (Map<String, String> spec : specs) {
                boolean dropped = sql.update(
                                "DELETE FROM partitions WHERE table_id = ? AND name = ?",
                                table.entry().id(),
                                Partition.key(ordered(keys, spec)))
                        > 0;
                if (!dropped && !ignoreMissing) {
                    throw ApiException.missing("PARTITION", spec);
                }
                (dropped ? outcome.changed() : outcome.unchanged()).add(spec);
            }
            return outcome;
        });
    }

    /** A Paimon table's partition has a row only once it is marked. */
    public void markDone(Caller caller, HostedTable table, List<Map<String, String>> specs) {
        List<String> keys = table.entry().json().texts("partitionKeys");
        locked(table, sql -> {
            for (Map<String, String> given : specs) {
                Map<String, String> spec = ordered(keys, given);
                (table.entry().hasSnapshots() ? Optional.of(blank(caller, spec)) : find(sql, table, spec))
                        .ifPresent(old -> store(
                                sql, table, new Partition(spec, old.figures(), true, old.options(), old.authorship())));
            }
            return true;
        });
    }

    static Map<String, String> ordered(List<String> keys, Map<String, String> spec) {
        if (keys.isEmpty() || !spec.keySet().equals(Set.copyOf(keys))) {
            throw TarnException.invalidArgument(
                    "The partition " + spec + " must have a value for each of the keys " + keys + ".");
        }
        Map<String, String> ordered = new LinkedHashMap<>();
        keys.forEach(key -> ordered.put(key, spec.get(key)));
        return ordered;
    }

    private static List<String> managedKeys(HostedTable table) {
        if (!keepsPartitionsOf(table)) {
            throw TarnException.invalidArgument("The catalog does not keep the partitions of " + table.name()
                    + ". It does for an internal format table with 'metastore.partitioned-table' = 'true'.");
        }
        return table.entry().json().texts("partitionKeys");
    }

    static boolean keepsPartitionsOf(HostedTable table) {
        return table.entry().tableType().equals(TableType.FORMAT.value())
                && table.entry().origin() != Entry.Origin.EXTERNAL
                && Boolean.parseBoolean(
                        table.entry().json().textMap("options").get(LayoutOptions.MANAGED_PARTITIONS.key()));
    }

    /** What the keys of a branch's rows start with. No other key has a slash first. */
    static String keyPrefix(HostedTable table) {
        return table.isMain() ? "" : "/" + table.name().branch() + "/";
    }

    /** The partition's usual directory means "no location of its own", which is kept as the empty string. */
    private Request checked(HostedTable table, List<String> keys, Request request) {
        Map<String, String> options = new TreeMap<>(request.options());
        Map<String, String> spec = ordered(keys, request.spec());
        options.computeIfPresent(Partition.PATH, (key, path) -> {
            Location given = Places.canonical(path);
            if (Places.contains(table.location(), given)) {
                if (!isUsualDirectory(table, spec, given)) {
                    throw TarnException.invalidArgument("The location " + given
                            + " is in the table's own directory. Choose one outside it, or give none.");
                }
                return "";
            }
            return externalLocations.admit(table.catalog(), path).uri();
        });
        return new Request(spec, request.figures(), options);
    }

    /** A table may leave the keys' names out, and a client may or may not encode the path as a URI's. */
    private static boolean isUsualDirectory(HostedTable table, Map<String, String> spec, Location given) {
        String usual = Partition.key(spec);
        return Stream.of(usual, KEY_NAME.matcher(usual).replaceAll("$1"))
                .map(table.location()::child)
                .anyMatch(directory -> unescaped(directory).equals(unescaped(given)));
    }

    private static String unescaped(Location location) {
        String path = Places.spellings(location).get(0);
        for (int i = 0; i < 2; i++) {
            path = URLDecoder.decode(
                    BARE_PERCENT.matcher(path).replaceAll("%25").replace("+", "%2B"), UTF_8);
        }
        return path;
    }

    private Partition updated(Partition old, Request request, Existing existing, Caller caller) {
        Partition.Figures given = Objects.requireNonNullElse(request.figures(), Partition.Figures.UNKNOWN);
        Map<String, String> options = new TreeMap<>(old.options());
        options.putAll(request.options());
        options.remove(Partition.PATH, "");
        return new Partition(
                old.spec(),
                existing == Existing.REPLACE_FIGURES
                        ? old.figures().replacedBy(given)
                        : old.figures().plus(given),
                old.done(),
                options,
                new Authorship(
                        old.authorship().createdBy(), old.authorship().createdAt(), caller.name(), clock.millis()));
    }

    private Partition blank(Caller caller, Map<String, String> spec) {
        return new Partition(spec, Partition.Figures.UNKNOWN, false, Map.of(), Authorship.of(caller, clock));
    }

    private <T> T locked(HostedTable table, Function<Sql, T> work) {
        return database.withTableLocked(table.entry().id(), () -> database.transaction(work));
    }

    private static Optional<Partition> find(Sql sql, HostedTable table, Map<String, String> spec) {
        return sql.find(
                Partition::of,
                "SELECT content FROM partitions WHERE table_id = ? AND name = ?",
                table.entry().id(),
                Partition.key(spec));
    }

    private static void store(Sql sql, HostedTable table, Partition partition) {
        String location = partition.options().get(Partition.PATH);
        if (location != null
                && sql.exists(Places.overlapping(
                        new Query(
                                "SELECT 1 FROM partitions WHERE table_id = ? AND name <> ?",
                                table.entry().id(),
                                partition.key()),
                        new Location(location)))) {
            throw TarnException.invalidArgument(
                    "The location " + location + " overlaps that of another partition. Choose another.");
        }
        sql.update(
                "INSERT INTO partitions (table_id, name, content, location) VALUES (?, ?, ?, ?) ON CONFLICT (table_id, name) DO UPDATE SET content = excluded.content, location = excluded.location",
                table.entry().id(),
                keyPrefix(table) + partition.key(),
                Json.text(partition.toTree()),
                location);
    }
}
