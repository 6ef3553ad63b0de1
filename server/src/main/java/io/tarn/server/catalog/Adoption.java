package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.WarehouseFiles;
import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.server.access.Caller;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Databases.Database;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Registers the Paimon tables that lie in a catalog's warehouse, in place. No file is written, and repeating it finds only what is new. */
public record Adoption(ServerDatabase database, Databases databases) {
    private static final int TABLES_AT_ONCE = 500;

    /** What a run did.
     *
     * @param skipped a line for each table or database that could not be adopted, with the reason */
    public record Result(int adopted, List<String> skipped) {}

    public Result run(Caller caller, HostedCatalog catalog) {
        WarehouseFiles files = new WarehouseFiles(catalog.environment().storage());
        List<String> skipped = new CopyOnWriteArrayList<>();
        int adopted = 0;
        for (String name : files.listDatabases(catalog.settings().warehouse())) {
            Location directory = catalog.settings().warehouse().child(name + ".db");
            try {
                Set<String> known = new HashSet<>(database.list(
                        row -> row.text("location"),
                        Places.overlapping(new Query("SELECT location FROM entries WHERE 1 = 1"), directory)));
                List<Location> unknown = catalog.environment().storage().list(directory).stream()
                        .filter(FileStatus::directory)
                        .map(FileStatus::location)
                        .filter(table ->
                                !table.name().startsWith(".") && Collections.disjoint(known, Places.spellings(table)))
                        // Rows that are listed together then lie together.
                        .sorted(Comparator.comparing(Location::name))
                        .toList();
                // The server's own directories may be named after a database that is gone, or only roughly after one.
                if (known.isEmpty() || !unknown.isEmpty()) {
                    databases.create(caller, catalog.name(), name, Map.of());
                    adopted += adopt(caller, catalog, databases.get(catalog.name(), name), unknown, skipped);
                }
            } catch (TarnException e) {
                skipped.add(directory + ": " + e.getMessage());
            }
        }
        return new Result(adopted, List.copyOf(skipped));
    }

    private int adopt(
            Caller caller, HostedCatalog catalog, Database home, List<Location> tables, List<String> skipped) {
        int adopted = 0;
        for (List<Location> some : Slices.of(tables, TABLES_AT_ONCE)) {
            List<Entry> found =
                    catalog
                            .environment()
                            .workers()
                            .map(some, table -> read(caller, catalog, home, table, skipped))
                            .stream()
                            .flatMap(Optional::stream)
                            .toList();
            List<Entry> taken = database.transaction(sql -> found.stream()
                    .filter(entry -> !Entries.insert(sql, entry, null))
                    .toList());
            taken.forEach(entry -> skipped.add(entry.location() + ": the name " + entry.name() + " is taken."));
            adopted += found.size() - taken.size();
        }
        return adopted;
    }

    private static Optional<Entry> read(
            Caller caller, HostedCatalog catalog, Database home, Location table, List<String> skipped) {
        try {
            return TableDefinitions.stored(catalog.environment().storage(), table)
                    .map(definition -> new Entry(
                            Uuids.next(),
                            catalog.name(),
                            home.id(),
                            Entries.checked(new TableName(home.name(), table.name())),
                            ResourceType.TABLE,
                            Entry.tableTypeOf(JsonObject.parse(definition).textMap("options")),
                            table,
                            Entry.Origin.ADOPTED,
                            definition,
                            false,
                            false,
                            0,
                            Authorship.of(caller, catalog.environment().clock()),
                            null));
        } catch (TarnException | IllegalArgumentException e) {
            skipped.add(table + ": " + e.getMessage());
            return Optional.empty();
        }
    }
}
