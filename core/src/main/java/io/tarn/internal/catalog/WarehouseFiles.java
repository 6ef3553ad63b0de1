package io.tarn.internal.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableName;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the directories of databases and tables appear, move and disappear, each in one step. */
public final class WarehouseFiles {
    static final String DATABASE_SUFFIX = ".db";

    private final Storage storage;

    public WarehouseFiles(Storage storage) {
        this.storage = storage;
    }

    public List<String> listDatabases(Location warehouse) {
        return directories(warehouse)
                .map(Location::name)
                .filter(name -> name.endsWith(DATABASE_SUFFIX))
                .map(name -> name.substring(0, name.length() - DATABASE_SUFFIX.length()))
                .toList();
    }

    public List<String> listTables(Location database) {
        return directories(database).filter(this::isTable).map(Location::name).toList();
    }

    public boolean isTable(Location directory) {
        return new SchemaStore(storage, directory).exists();
    }

    /** Puts a new table in a directory that holds nothing. */
    public void place(TableName name, NewTable table, Location directory) {
        if (table.staged() != null) {
            move(table.staged(), name, directory);
            return;
        }
        requireFree(name, directory);
        if (!new SchemaStore(storage, directory).publish(table.schema())) {
            throw CatalogErrors.taken("table", name);
        }
    }

    /** Moves a table to the directory of its new name. A rename replaces no directory that holds anything, so of two rivals one wins. */
    public void move(Location table, TableName name, Location target) {
        requireFree(name, target);
        try {
            storage.createDirectory(target.parent());
            clearLeftovers(target);
            storage.renameDirectory(table, target);
        } catch (TarnException e) {
            if (!storage.exists(table) && storage.exists(target)) {
                throw new TarnException(
                        ErrorCode.COMMIT_UNKNOWN,
                        "The table " + name + " may or may not be in place; look before repeating this. "
                                + e.getMessage(),
                        e);
            }
            requireFree(name, target);
            throw e;
        }
    }

    /** Deletes a table's directory, if it is there. It is hidden in one step first, so that a crash leaves it whole or gone. */
    public void remove(Location table) {
        if (storage.exists(table)) {
            Location hidden = table.parent().child(".dropped-" + Uuids.next());
            storage.renameDirectory(table, hidden);
            storage.deleteDirectory(hidden);
        }
    }

    /** What a database's directory holds besides Tarn's hidden files, if anything. */
    public Optional<Location> findContent(Location database) {
        return storage.list(database).stream()
                .filter(entry -> !isHidden(entry) && (!entry.directory() || holdsFiles(entry.location())))
                .map(FileStatus::location)
                .findFirst();
    }

    /** Removes the directory of a database that has no content. Fails, as it should, if a table has appeared in it. */
    public void removeEmpty(Location database) {
        for (FileStatus entry : storage.list(database)) {
            if (isHidden(entry) && entry.directory()) {
                remove(entry.location());
            }
        }
        clearLeftovers(database);
    }

    /** A table would adopt the files in its place, and delete them when dropped. */
    public void requireFree(TableName name, Location directory) {
        if (holdsFiles(directory)) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS,
                    isTable(directory)
                            ? "The table " + name + " already exists in " + directory
                                    + ". If the catalog does not list it, CALL sys.repair('" + name + "')."
                            : "Cannot create " + name + ": " + directory
                                    + " holds other files. Move them away, or choose another name.");
        }
    }

    /** Removes empty directories and hidden files, and fails at anything else. */
    private void clearLeftovers(Location directory) {
        for (FileStatus entry : storage.list(directory)) {
            if (entry.directory()) {
                clearLeftovers(entry.location());
            } else if (isHidden(entry)) {
                storage.delete(entry.location());
            }
        }
        storage.delete(directory);
    }

    /** Empty directories and hidden files, which a failed write can leave, do not count. */
    private boolean holdsFiles(Location directory) {
        return storage.list(directory).stream()
                .anyMatch(entry -> entry.directory() ? holdsFiles(entry.location()) : !isHidden(entry));
    }

    private Stream<Location> directories(Location parent) {
        return storage.list(parent).stream()
                .filter(entry -> entry.directory() && !isHidden(entry))
                .map(FileStatus::location);
    }

    private static boolean isHidden(FileStatus entry) {
        return entry.location().name().startsWith(".");
    }
}
