package io.tarn.internal.pvfs;

import static io.tarn.internal.rest.RestNames.ifFound;
import static io.tarn.internal.rest.RestNames.unless;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.rest.TableDirectory;
import io.tarn.internal.schema.TableType;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A catalog, a database, a table, or something in a table. */
public final class VirtualNode implements Node {
    private final Pvfs pvfs;
    private final PvfsPath path;

    /** Whether a delete may take a directory's content with it. */
    public enum Depth {
        ONLY_EMPTY,
        RECURSIVE
    }

    /** A place, and what a listing said of it. */
    public record Found(VirtualNode node, Entry entry) {}

    VirtualNode(Pvfs pvfs, PvfsPath path) {
        this.pvfs = pvfs;
        this.path = path;
    }

    public PvfsPath path() {
        return path;
    }

    @Override
    public String name() {
        return path.name();
    }

    @Override
    public VirtualNode child(String name) {
        return pvfs.node(path.child(name));
    }

    @Override
    public Optional<Entry> status() {
        return isInTable()
                ? ifFound(() -> table(Freshness.REMEMBERED))
                        .flatMap(table -> in(table).status())
                : ifFound(this::existing);
    }

    @Override
    public Entry existing() {
        if (isInTable()) {
            return in(table(Freshness.REMEMBERED)).existing();
        }
        Catalog catalog = pvfs.catalog(path);
        if (path.level() == PvfsPath.Level.DATABASE) {
            catalog.databaseProperties(path.database());
        }
        return Entry.directory(name());
    }

    @Override
    public List<Entry> children() {
        if (isInTable()) {
            return contentIn(table(Freshness.REMEMBERED)).children();
        }
        Catalog catalog = pvfs.catalog(path);
        List<String> names =
                path.level() == PvfsPath.Level.CATALOG ? catalog.listDatabases() : catalog.listTables(path.database());
        return names.stream().map(Entry::directory).toList();
    }

    /** Like {@link #children}, but an object store gives the files below a directory in its place, in far fewer requests. */
    public List<Found> content() {
        List<Entry> entries =
                isInTable() ? contentIn(table(Freshness.REMEMBERED)).entries(Storage.Reach.ANY_DEPTH) : children();
        List<Found> found = new ArrayList<>();
        for (Entry entry : entries) {
            VirtualNode node = this;
            for (String name : isInTable() ? entry.name().split("/", -1) : new String[] {entry.name()}) {
                node = node.child(name);
            }
            found.add(new Found(
                    node, new Entry(node.name(), entry.directory(), entry.sizeBytes(), entry.modifiedMillis())));
        }
        return found;
    }

    @Override
    public InputFile open() {
        if (path.level() != PvfsPath.Level.FILE) {
            existing();
            throw TarnException.notFound("Cannot open " + path + ": it is a directory.");
        }
        TableDirectory remembered = table(Freshness.REMEMBERED);
        try {
            return contentIn(remembered).open();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND && e.code() != ErrorCode.COMMIT_CONFLICT) {
                throw e;
            }
            // The file may be in a table that has just taken the name.
            TableDirectory current = table(Freshness.CURRENT);
            if (current.id().equals(remembered.id())) {
                throw e;
            }
            return contentIn(current).open();
        }
    }

    @Override
    public OutputFile create(IfExists ifExists, Visibility visibility) {
        if (path.level() != PvfsPath.Level.FILE) {
            throw new TarnException(
                    status().isPresent() ? ErrorCode.ALREADY_EXISTS : ErrorCode.INVALID_ARGUMENT,
                    "Cannot write " + path + ": a file must lie in a table, as in pvfs://catalog/database/table/file.");
        }
        TableDirectory table = table(Freshness.JUST_SEEN);
        checkWritable(table);
        return in(table).tryToAdd(visibility).orElseGet(() -> contentIn(table).create(ifExists, visibility));
    }

    @Override
    public void createDirectory() {
        if (path.level() == PvfsPath.Level.CATALOG) {
            existing();
            return;
        }
        try {
            if (isInTable()) {
                table(Freshness.CURRENT);
            } else {
                existing();
            }
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            createInCatalog(e);
        }
        if (path.level() == PvfsPath.Level.FILE) {
            TableDirectory table = table(Freshness.REMEMBERED);
            // Nothing changes where it exists, so that is no error in a read-only table.
            if (isWritable(table) || in(table).status().filter(Entry::directory).isEmpty()) {
                writable(table).createDirectory();
            }
        }
    }

    private void createInCatalog(TarnException missing) {
        Catalog catalog = pvfs.catalog(path);
        if (!pvfs.options().allowsCreate()) {
            throw PvfsOptions.refusal(
                    missing.getMessage() + " Making " + path + " would create it.", PvfsOptions.ALLOW_CREATE);
        }
        if (!catalog.databaseExists(path.database())) {
            unless(Set.of(ErrorCode.ALREADY_EXISTS), () -> {
                catalog.createDatabase(path.database());
                return true;
            });
        }
        if (isInTable()) {
            unless(
                    Set.of(ErrorCode.ALREADY_EXISTS),
                    () -> catalog.createTable(
                            path.table(), TableDefinition.of().withOption(TableType.KEY, TableType.OBJECT.value())));
            // A view may hold the name.
            table(Freshness.CURRENT);
        }
    }

    /**
     * Deletes a file or directory. A database or table is dropped only if the options allow it; otherwise a recursive delete empties a
     * format or object table.
     *
     * @return false if there was nothing
     */
    public boolean delete(Depth depth) {
        return switch (path.level()) {
            case CATALOG -> throw TarnException.unsupported("Cannot delete " + path + ": it is a catalog.");
            case DATABASE -> status().isPresent() && deleteDatabase(depth);
            case TABLE ->
                ifFound(() -> table(Freshness.CURRENT))
                        .map(table -> deleteTable(table, depth))
                        .orElse(false);
            case FILE ->
                ifFound(() -> table(Freshness.CURRENT))
                        .map(table -> writable(table).delete(depth))
                        .orElse(false);
        };
    }

    private boolean deleteDatabase(Depth depth) {
        checkMayDrop("Deleting " + path + " would drop the database.");
        pvfs.alter(path, catalog -> {
            if (depth == Depth.RECURSIVE) {
                catalog.dropDatabaseCascade(path.database());
            } else {
                catalog.dropDatabase(path.database());
            }
        });
        return true;
    }

    private boolean deleteTable(TableDirectory table, Depth depth) {
        if (table.isPlain() && depth == Depth.RECURSIVE && !pvfs.options().allowsDrop()) {
            in(table).empty();
            return true;
        }
        checkMayDrop("Deleting " + path + " would drop the table.");
        if (depth == Depth.ONLY_EMPTY) {
            in(table).checkEmpty();
        }
        pvfs.alter(path, catalog -> catalog.dropTable(path.table()));
        return true;
    }

    /** Moves this into a directory, or else to a free name. Files stay in their table, and tables in their catalog. */
    public void moveTo(VirtualNode destination) {
        if (isInTable()) {
            table(Freshness.CURRENT);
        }
        existing();
        if (path.equals(destination.path)) {
            return;
        }
        PvfsPath target = destination.status().filter(Entry::directory).isPresent()
                ? destination.path.child(name())
                : destination.path;
        if (path.equals(target)) {
            return;
        }
        if (path.contains(target)) {
            throw TarnException.invalidArgument("Cannot move " + path + " into itself.");
        }
        if (path.level() == PvfsPath.Level.FILE && path.tableRoot().contains(target)) {
            TableDirectory table = table(Freshness.REMEMBERED);
            writable(table).moveTo(pvfs.node(target).in(table));
        } else if (path.level() == PvfsPath.Level.TABLE
                && target.level() == PvfsPath.Level.TABLE
                && path.catalog().equals(target.catalog())) {
            checkMayDrop("Moving " + path + " would rename the table.");
            pvfs.alter(path, catalog -> catalog.renameTable(path.table(), target.table()));
        } else {
            throw TarnException.unsupported(
                    "Cannot move " + path + " to " + target
                            + ": files move within their table, and tables within their catalog. Copy it, and delete the original.");
        }
    }

    private void checkMayDrop(String problem) {
        if (!pvfs.options().allowsDrop()) {
            throw PvfsOptions.refusal(problem, PvfsOptions.ALLOW_DROP);
        }
    }

    private boolean isInTable() {
        return path.level() == PvfsPath.Level.TABLE || path.level() == PvfsPath.Level.FILE;
    }

    private TableDirectory table(Freshness freshness) {
        return pvfs.table(path, freshness);
    }

    private boolean isWritable(TableDirectory table) {
        return table.isPlain() || pvfs.options().allowsTableWrites();
    }

    private StorageNode writable(TableDirectory table) {
        checkWritable(table);
        return in(table);
    }

    private void checkWritable(TableDirectory table) {
        if (!isWritable(table)) {
            throw PvfsOptions.refusal(
                    "Cannot change " + path + ": the files of " + path.table()
                            + " belong to its snapshots, and changing them can destroy it.",
                    PvfsOptions.ALLOW_TABLE_WRITES);
        }
    }

    /** For looking at, moving or deleting the name, which may itself be a link to anywhere. */
    private StorageNode in(TableDirectory table) {
        return in(table, path.fileNames().size() - 1);
    }

    /** For what the name stands for. */
    private StorageNode contentIn(TableDirectory table) {
        return in(table, path.fileNames().size());
    }

    private StorageNode in(TableDirectory table, int namesFollowed) {
        SymbolicLinks.checkInside(table.location(), path, namesFollowed);
        return new StorageNode(
                table.storage(), table.location(), table.location().child(path.file()), path.toString(), freshness -> {
                    if (ifFound(() -> table(freshness))
                            .filter(now -> now.id().equals(table.id()))
                            .isEmpty()) {
                        throw new TarnException(
                                ErrorCode.COMMIT_CONFLICT,
                                path + " was not written: its table was dropped, renamed or replaced meanwhile.");
                    }
                });
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
