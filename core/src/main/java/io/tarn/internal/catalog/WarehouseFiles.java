package io.tarn.internal.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.Moves;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the directories of databases and tables appear, move and disappear, each in one step. */
public final class WarehouseFiles {
    static final String DATABASE_SUFFIX = ".db";

    private final Storage storage;
    private final Moves moves;

    public WarehouseFiles(Storage storage) {
        this.storage = storage;
        moves = new Moves(storage);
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
        return moves.isTable(directory);
    }

    /** Puts a new table in a directory that holds nothing. */
    public void place(TableName name, NewTable table, Location directory) {
        if (table.staged() != null) {
            move(table.staged(), name, directory);
            return;
        }
        if (!storage.renamesAtomically(directory)) {
            // A schema written in place could land among the files of a table that is moving in.
            Location staged = StagedTable.directoryIn(directory.parent());
            try {
                new SchemaStore(storage, staged).publish(table.schema());
                move(staged, name, directory);
            } finally {
                moves.discard(staged);
            }
            return;
        }
        requireFree(name, directory);
        if (!publishFirst(name, table.schema(), directory)) {
            throw CatalogErrors.taken("table", name);
        }
    }

    private boolean publishFirst(TableName name, TableSchema schema, Location directory) {
        try {
            return new SchemaStore(storage, directory).publish(schema);
        } catch (TarnException e) {
            boolean mayExist;
            try {
                mayExist = isTable(directory);
            } catch (TarnException second) {
                mayExist = true;
            }
            throw mayExist ? unknown(name, e) : e;
        }
    }

    /** Moves a table to the directory of its new name. Of two rivals one wins. */
    public void move(Location table, TableName name, Location target) {
        requireFree(name, target);
        try {
            moves.move(table, target);
        } catch (TarnException e) {
            if (e.code() == ErrorCode.COMMIT_UNKNOWN) {
                throw unknown(name, Objects.requireNonNullElse(e.getCause(), e));
            }
            requireFree(name, target);
            throw e;
        }
    }

    private static TarnException unknown(TableName name, Throwable cause) {
        return new TarnException(
                ErrorCode.COMMIT_UNKNOWN,
                "The table " + name + " may or may not be in place; look before repeating this. " + cause.getMessage(),
                cause);
    }

    /** Deletes a table's directory, if it is there. A crash leaves it whole or gone. */
    public void remove(Location table) {
        moves.remove(table);
    }

    /** What a database's directory holds besides Tarn's hidden files, if anything. */
    Optional<Location> findContent(Location database) {
        return storage.list(database).stream()
                .filter(entry -> !Moves.isHidden(entry) && (!entry.directory() || !moves.isFree(entry.location())))
                .map(FileStatus::location)
                .findFirst();
    }

    /** Removes the directory of a database that has no content. Fails, as it should, if a table has appeared in it. */
    void removeEmpty(Location database) {
        for (FileStatus entry : storage.list(database)) {
            if (Moves.isHidden(entry) && entry.directory()) {
                remove(entry.location());
            }
        }
        moves.clearLeftovers(database);
    }

    /** Dropping a table deletes all below its directory, so nothing else may be put there. */
    public void refuseInsideTable(Object name, Location directory) {
        int rootLength = directory.resolve("/").path().length() + 1;
        for (Location above = directory; above.path().length() > rootLength; above = above.parent()) {
            if (holdsTable(above)) {
                throw TarnException.invalidArgument(
                        "Cannot put " + name + " inside the table in " + above + ". Choose another place.");
            }
        }
    }

    private boolean holdsTable(Location directory) {
        try {
            return new SchemaStore(storage, directory).ids().length > 0;
        } catch (TarnException e) {
            // A user who may write below a directory need not be allowed to list it.
            return false;
        }
    }

    /** A table would adopt the files in its place, and delete them when dropped. */
    public void requireFree(TableName name, Location directory) {
        if (!moves.isFree(directory)) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS,
                    isTable(directory)
                            ? "The table " + name + " already exists in " + directory
                                    + ". If the catalog does not list it, CALL sys.repair('" + name + "')."
                            : "Cannot create " + name + ": " + directory
                                    + " holds other files. Move them away, or choose another name.");
        }
    }

    private Stream<Location> directories(Location parent) {
        return storage.list(parent).stream()
                .filter(entry -> entry.directory() && !Moves.isHidden(entry))
                .map(FileStatus::location);
    }
}
