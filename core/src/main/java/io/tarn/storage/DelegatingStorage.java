package io.tarn.storage;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Passes each call to the storage that a subclass chooses for its location. */
public abstract class DelegatingStorage implements Storage {
    /** May refuse the location. */
    protected abstract Storage of(Location location);

    private Map<Storage, List<Location>> grouped(Collection<Location> files) {
        return files.stream().collect(Collectors.groupingBy(this::of, LinkedHashMap::new, Collectors.toList()));
    }

    @Override
    public InputFile open(Location file) {
        return of(file).open(file);
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return of(file).readIfExists(file);
    }

    @Override
    public OutputFile create(Location file) {
        return of(file).create(file);
    }

    @Override
    public void copy(Location from, Location to) {
        if (of(from) == of(to)) {
            of(from).copy(from, to);
        } else {
            Storage.super.copy(from, to);
        }
    }

    @Override
    public boolean link(Location file, Location name) {
        return of(file) == of(name) && of(file).link(file, name);
    }

    @Override
    public void sync(Location root, Collection<Location> files) {
        // Files may lie outside the root's storage, and then all their directories count.
        grouped(files).forEach((storage, own) -> storage.sync(storage == of(root) ? root : new Location("/"), own));
    }

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        return of(file).createExclusively(file, content);
    }

    @Override
    public boolean createsAtomically(Location location) {
        return of(location).createsAtomically(location);
    }

    @Override
    public void replace(Location file, byte[] content) {
        of(file).replace(file, content);
    }

    @Override
    public boolean exists(Location location) {
        return of(location).exists(location);
    }

    @Override
    public boolean fileExists(Location file) {
        return of(file).fileExists(file);
    }

    @Override
    public Optional<FileStatus> status(Location location) {
        return of(location).status(location);
    }

    @Override
    public List<FileStatus> list(Location directory) {
        return of(directory).list(directory);
    }

    @Override
    public void forEachFile(Location directory, Consumer<FileStatus> action) {
        of(directory).forEachFile(directory, action);
    }

    @Override
    public Stream<FileStatus> browse(Location directory, String namePrefix, Reach reach) {
        return of(directory).browse(directory, namePrefix, reach);
    }

    @Override
    public void moveFile(Location from, Location to) {
        ofBoth(from, to).moveFile(from, to);
    }

    @Override
    public boolean createDirectory(Location directory) {
        return of(directory).createDirectory(directory);
    }

    @Override
    public void renameDirectory(Location from, Location to) {
        ofBoth(from, to).renameDirectory(from, to);
    }

    private Storage ofBoth(Location from, Location to) {
        if (of(from) != of(to)) {
            throw TarnException.unsupported("Cannot move " + from + " to " + to + ": they are on different storage.");
        }
        return of(from);
    }

    @Override
    public boolean callsWait(Location location) {
        return of(location).callsWait(location);
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return of(location).renamesAtomically(location);
    }

    @Override
    public void delete(Location file) {
        of(file).delete(file);
    }

    @Override
    public void deleteAll(Collection<Location> files) {
        List<Map.Entry<Storage, List<Location>>> groups =
                List.copyOf(grouped(files).entrySet());
        Deletions.attemptAll(
                new Workers(1),
                groups.size(),
                i -> groups.get(i).getKey().deleteAll(groups.get(i).getValue()));
    }

    @Override
    public boolean deleteAllIf(List<Location> files, BooleanSupplier isWanted) {
        Set<Storage> owners = grouped(files).keySet();
        return owners.size() == 1
                ? owners.iterator().next().deleteAllIf(files, isWanted)
                : Storage.super.deleteAllIf(files, isWanted);
    }

    @Override
    public void deleteDirectory(Location directory) {
        of(directory).deleteDirectory(directory);
    }
}
