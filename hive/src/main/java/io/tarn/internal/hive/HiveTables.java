package io.tarn.internal.hive;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.NewTable;
import io.tarn.internal.catalog.WarehouseFiles;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Creates, renames and drops tables. Each takes effect with one change in the metastore; {@link Claims} cover the rest. */
final class HiveTables {
    private final Entries entries;
    private final HiveDatabases databases;
    private final Registrations registrations;
    private final ExternalTables externals;
    private final Storage storage;
    private final WarehouseFiles files;
    private final Claims claims;

    HiveTables(Entries entries, HiveDatabases databases, Registrations registrations, Storage storage) {
        this.entries = entries;
        this.databases = databases;
        this.registrations = registrations;
        this.storage = storage;
        externals = new ExternalTables(registrations.settings(), storage);
        files = new WarehouseFiles(storage);
        claims = new Claims(storage);
    }

    Location locateNew(TableName name, Map<String, String> options) {
        Optional<Location> path = externals.path(options);
        Location place = path.orElseGet(() -> defaultPlace(name));
        if (path.isEmpty()) {
            databases.checkPlace(name, place);
            // A repair asks about every directory, and a fresh one's name is no table's.
            if (claims.isClaimed(place)) {
                return Claims.fresh(place);
            }
        }
        HiveNames.check("database", name.database());
        HiveNames.check("table", name.table());
        return place;
    }

    Optional<TableSchema> findAdopted(TableName name, TableDefinition definition) {
        return externals.isExternal(definition.options()) && entries.find(name).isEmpty()
                ? externals.adopt(name, definition, locateNew(name, definition.options()))
                : Optional.empty();
    }

    /** Makes the next table of this name get a directory of its own, if other files have the usual one. */
    void avoidDefaultPlace(TableName name) {
        if (storage.exists(defaultPlace(name))) {
            claims.claim(defaultPlace(name));
        }
    }

    void create(TableName name, NewTable table) {
        if (table.vacating() == null) {
            entries.requireFree(name);
        }
        TableSchema schema = table.schema();
        Location place = locateNew(name, schema.options());
        boolean hasPath = externals.path(schema.options()).isPresent();
        if (hasPath) {
            files.refuseInsideTable(name, place.parent());
        }
        boolean adopts = externals.isExternal(schema.options())
                && new SchemaStore(storage, place)
                        .find(schema.id())
                        .filter(stored -> stored.timeMillis() == schema.timeMillis())
                        .isPresent();
        if (adopts && table.staged() == null) {
            addStored(name, place, schema);
            return;
        }
        files.requireFree(name, place);
        if (hasPath) {
            placeAndAdd(name, table, place);
            return;
        }
        Location claimed = claim(name, place);
        placeAndAdd(name, table, claimed);
        releaseIfNamed(name, claimed);
    }

    /** Claims the wanted directory, or else a fresh one. */
    private Location claim(TableName name, Location wanted) {
        Location place = wanted;
        while (!claims.claim(place)) {
            place = Claims.fresh(defaultPlace(name));
        }
        return place;
    }

    private void releaseIfNamed(TableName name, Location place) {
        if (place.name().equals(name.table())) {
            claims.release(place);
        }
    }

    /** Makes a directory for a table without a schema file, lets {@code adding} fill and register it, and deletes it if that fails. */
    <T> T createIn(TableName name, Map<String, String> options, Function<Location, T> adding) {
        entries.requireFree(name);
        Location place = locateNew(name, options);
        if (externals.isExternal(options)) {
            files.refuseInsideTable(name, place);
            storage.createDirectory(place);
            return adding.apply(place);
        }
        files.requireFree(name, place);
        place = claim(name, place);
        T result;
        try {
            storage.createDirectory(place);
            result = adding.apply(place);
        } catch (RuntimeException e) {
            if (!(e instanceof TarnException known && known.code() == ErrorCode.COMMIT_UNKNOWN)) {
                deleteFiles(place);
            }
            throw e;
        }
        releaseIfNamed(name, place);
        return result;
    }

    Entry placed(Entry entry, Map<String, String> options) {
        return externals.isExternal(options) ? entry.asExternal() : entry;
    }

    private void placeAndAdd(TableName name, NewTable table, Location place) {
        try {
            files.place(name, table, place);
        } catch (TarnException e) {
            if (e.code() == ErrorCode.ALREADY_EXISTS) {
                claims.release(place);
            }
            throw e;
        }
        try {
            Optional.ofNullable(table.vacating()).ifPresent(Runnable::run);
            add(name, place, table.schema());
        } catch (TarnException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                deleteFiles(place);
            }
            throw e;
        }
    }

    void register(TableName name, Location location, TableSchema schema) {
        Optional<Entry> entry = entries.find(name, Entry.Kind.TABLE);
        if (entry.isEmpty()) {
            entries.requireFree(name);
            addStored(name, location, schema);
            return;
        }
        Optional<TableSchema> previous =
                schema.id() == 0 ? Optional.empty() : new SchemaStore(storage, location).find(schema.id() - 1);
        entries.replace(name, registrations.updated(entry.get(), schema, previous), registrations.settings().cascades);
    }

    /** Two names for one directory would have two locks, and dropping one could take the other's files. */
    private void addStored(TableName name, Location place, TableSchema schema) {
        Stream<Entry> namesake =
                entries.find(new TableName(place.parent().name().replaceFirst("\\.db$", ""), place.name())).stream();
        Stream.concat(namesake, entries.list(name.database()))
                .filter(entry -> entry.isAt(place))
                .findFirst()
                .ifPresent(owner -> {
                    throw new TarnException(
                            ErrorCode.ALREADY_EXISTS,
                            "Cannot register " + name + ": " + place + " holds the table " + owner.name()
                                    + ". Use that name.");
                });
        add(name, place, schema);
    }

    private void add(TableName name, Location place, TableSchema schema) {
        Entry entry = registrations.of(name, place, schema);
        entries.create(placed(entry, schema.options()), found -> found.isAt(place));
    }

    void rename(TableName name, TableName newName) {
        entries.requireFree(newName);
        Entry entry = entries.requireTable(name);
        Location place = entry.location();
        boolean moves = mayMove(entry, newName);
        if (!moves) {
            refuseLeavingFilesBehind(entry, newName);
        }
        claimIfNamed(entry);
        if (!moves && !entry.isExternal()) {
            entries.replace(name, entry.pinned().table(), false);
        }
        entries.rename(entry, newName, Map.of());
        if (moves && !entries.requireTable(newName).isAt(place)) {
            claims.release(place);
        }
    }

    /** Paimon and Hive delete a database's whole directory with it. They cannot drop the default one. */
    private void refuseLeavingFilesBehind(Entry entry, TableName newName) {
        String database = entry.name().database();
        if (!database.equals(TableName.DEFAULT_DATABASE)
                && !database.equalsIgnoreCase(newName.database())
                && HiveNames.isBelow(entry.location(), databases.locate(database))) {
            throw TarnException.unsupported("Cannot rename " + entry.name()
                    + " into another database: its files would stay in " + entry.location()
                    + ", and be deleted with the database " + database + ". Copy its rows to a new table instead.");
        }
    }

    /** Whether to let the metastore move a directory with its name, which is safe only where that is one step. */
    private boolean mayMove(Entry entry, TableName newName) {
        Location place = entry.location();
        Location target = databases.locate(newName.database()).child(HiveNames.fold(newName.table()));
        if (entry.isExternal()
                || entry.parameters().containsKey(HiveSettings.LOCATION_PARAMETER)
                || !HiveNames.isSame(place, defaultPlace(entry.name()))
                || !HiveNames.fileSystem(place).equals(HiveNames.fileSystem(target))
                || !storage.renamesAtomically(place)
                || claims.isClaimed(target)) {
            return false;
        }
        if (entry.kind() == Entry.Kind.TABLE && !files.isTable(place)) {
            throw CatalogErrors.noFiles(entry.name(), place);
        }
        files.requireFree(newName, target);
        return !storage.exists(target);
    }

    void drop(TableName name) {
        Entry entry = entries.requireTable(name);
        Location place = entry.location();
        boolean ownsFiles = !entry.isExternal() && holdsOnly(entry);
        if (ownsFiles) {
            claimIfNamed(entry);
        }
        entries.drop(name);
        if (ownsFiles) {
            deleteFiles(place);
        }
    }

    /** Anybody may point an entry at any directory, so only one that is recognisably its own is deleted. */
    private boolean holdsOnly(Entry entry) {
        Location place = entry.location();
        if (entry.kind() == Entry.Kind.TABLE) {
            return files.isTable(place);
        }
        return (HiveNames.isSame(place.parent(), databases.locate(entry.name().database())) || claims.isClaimed(place))
                && !files.isTable(place)
                && entries.list(entry.name().database())
                        .noneMatch(other -> other.isAt(place) && !other.name().equals(entry.name()));
    }

    private void claimIfNamed(Entry entry) {
        if (HiveNames.isSame(
                entry.location().parent(), databases.locate(entry.name().database()))) {
            claims.claim(entry.location());
        }
    }

    /** Deletes a directory that no name leads to. A failure only wastes space. */
    private void deleteFiles(Location place) {
        try {
            if (storage.renamesAtomically(place)) {
                files.remove(place);
            } else {
                storage.deleteDirectory(place);
            }
            claims.release(place);
        } catch (TarnException e) {
            LoggerFactory.getLogger(HiveTables.class)
                    .warn("Unused files were left in or beside {}. {}", place, e.getMessage());
        }
    }

    private Location defaultPlace(TableName name) {
        return databases.locate(name.database()).child(name.table());
    }
}
