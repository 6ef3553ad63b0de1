package io.tarn.internal.s3;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.Deletions;
import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ReadAheadFile;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Files and directories on S3. An empty directory is an empty object whose key ends in a slash, as for Hadoop's s3a. */
final class S3Storage implements Storage {
    private static final byte[] EMPTY = {};

    private final ObjectStore store;
    private final ExclusiveCreation exclusive;
    private final Copier copier;

    S3Storage(S3Settings settings) {
        store = new ObjectStore(settings);
        exclusive = new ExclusiveCreation(store);
        copier = new Copier(store, Workers.requests(), Copier.PART_BYTES);
    }

    /** One request gives the size and the end of the file. */
    @Override
    public InputFile open(Location file) {
        ObjectName name = ObjectName.of(file);
        ResponseBytes<GetObjectResponse> tail;
        try {
            tail = store.get(name, "bytes=-" + ReadAheadFile.TAIL_BYTES);
        } catch (TarnException e) {
            if (!S3Failures.hasStatus(e, S3Failures.BAD_RANGE)) {
                throw e;
            }
            // An empty object has no range at all.
            tail = store.get(name, null);
        }
        byte[] bytes = tail.asByteArrayUnsafe();
        String range = tail.response().contentRange();
        long sizeBytes = range == null ? bytes.length : Long.parseLong(range.substring(range.indexOf('/') + 1));
        return new ReadAheadFile(
                file,
                sizeBytes,
                bytes,
                new ObjectRanges(
                        store, name, Objects.requireNonNullElse(tail.response().eTag(), "")));
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return store.get(ObjectName.of(file));
    }

    @Override
    public OutputFile create(Location file) {
        return new Upload(store, ObjectName.of(file));
    }

    @Override
    public void copy(Location from, Location to) {
        copier.copy(ObjectName.of(from), ObjectName.of(to));
    }

    /** An object is durable once it is acknowledged. */
    @Override
    public void sync(Location root, Collection<Location> files) {}

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        return exclusive.create(ObjectName.of(file), content);
    }

    @Override
    public boolean createsAtomically(Location directory) {
        return exclusive.isAtomic(ObjectName.of(directory));
    }

    @Override
    public void replace(Location file, byte[] content) {
        store.put(ObjectName.of(file), content, content.length);
    }

    @Override
    public boolean exists(Location location) {
        ObjectName name = ObjectName.of(location);
        return fileExists(location) || store.hasKeys(name) || name.isRoot();
    }

    @Override
    public boolean fileExists(Location file) {
        ObjectName name = ObjectName.of(file);
        return !name.isRoot() && store.head(name).isPresent();
    }

    @Override
    public Optional<FileStatus> status(Location location) {
        ObjectName name = ObjectName.of(location);
        Optional<FileStatus> directory = Optional.of(new FileStatus(location, true, 0, 0));
        return name.isRoot()
                ? directory
                : store.status(name).or(() -> store.hasKeys(name) ? directory : Optional.empty());
    }

    @Override
    public List<FileStatus> list(Location directory) {
        ObjectName name = ObjectName.of(directory);
        Set<FileStatus> entries = new LinkedHashSet<>();
        store.forEachPage(name, "/", page -> {
            page.commonPrefixes().forEach(child -> entries.add(directoryAt(name, child.prefix())));
            page.contents().forEach(object -> entries.add(statusOf(name, object)));
        });
        return entries.stream()
                .filter(entry -> !entry.location().equals(directory))
                .toList();
    }

    @Override
    public void forEachFile(Location directory, Consumer<FileStatus> action) {
        ObjectName name = ObjectName.of(directory);
        store.forEachPage(
                name,
                null,
                page -> page.contents().stream()
                        .map(object -> statusOf(name, object))
                        .filter(entry -> !entry.directory())
                        .forEach(action));
    }

    private static FileStatus statusOf(ObjectName directory, S3Object object) {
        return object.key().endsWith("/")
                ? directoryAt(directory, object.key())
                : new FileStatus(
                        directory.below(object.key()).location(),
                        false,
                        object.size(),
                        object.lastModified().toEpochMilli());
    }

    private static FileStatus directoryAt(ObjectName parent, String prefix) {
        return new FileStatus(parent.below(prefix).location(), true, 0, 0);
    }

    @Override
    public Stream<FileStatus> browse(Location directory, String namePrefix, Reach reach) {
        ObjectName name = ObjectName.of(directory);
        return store.pages(name, namePrefix, reach == Reach.ONE_LEVEL ? "/" : null)
                .flatMap(page -> Stream.concat(
                        // No location can name the directory between two slashes, so its files stand in for it.
                        page.commonPrefixes().stream()
                                .flatMap(child -> child.prefix().equals(name.prefix() + "/")
                                        ? browse(directory, "/", Reach.ANY_DEPTH)
                                        : Stream.of(directoryAt(name, child.prefix()))),
                        page.contents().stream()
                                .map(object -> statusOf(name, object))
                                .filter(entry -> !entry.directory())));
    }

    @Override
    public void moveFile(Location from, Location to) {
        copy(from, to);
        store.delete(List.of(ObjectName.of(from)));
    }

    @Override
    public boolean createDirectory(Location directory) {
        ObjectName name = ObjectName.of(directory);
        return !store.hasKeys(name) && !name.isRoot() && exclusive.create(name.marker(), EMPTY);
    }

    /** Deletes only what it has copied, and only after all of that has been copied. */
    @Override
    public void renameDirectory(Location from, Location to) {
        ObjectName source = ObjectName.of(from);
        ObjectName target = ObjectName.of(to);
        if (exists(to)) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot rename " + from + ": " + to + " is in the way.");
        }
        List<ObjectName> objects = new ArrayList<>();
        store.forEachPage(
                source, null, page -> page.contents().forEach(object -> objects.add(source.below(object.key()))));
        if (objects.isEmpty()) {
            throw TarnException.notFound("Cannot rename " + from + ": no such file.");
        }
        Workers.requests().forEach(objects.size(), i -> {
            ObjectName object = objects.get(i);
            copier.copy(
                    object,
                    target.below(target.prefix()
                            + object.key().substring(source.prefix().length())));
        });
        keepParentOf(source);
        deleteObjects(objects);
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return false;
    }

    @Override
    public void delete(Location file) {
        ObjectName name = ObjectName.of(file);
        store.delete(List.of(name, name.marker()));
    }

    @Override
    public void deleteAll(Collection<Location> files) {
        files.stream()
                .map(ObjectName::of)
                .collect(Collectors.groupingBy(ObjectName::bucket))
                .values()
                .forEach(this::deleteObjects);
    }

    @Override
    public boolean deleteAllIf(List<Location> files, BooleanSupplier isWanted) {
        return new TimelyDeletion(store)
                .deleteIf(files.stream().map(ObjectName::of).toList(), isWanted);
    }

    @Override
    public void deleteDirectory(Location directory) {
        ObjectName name = ObjectName.of(directory);
        if (store.hasKeys(name)) {
            keepParentOf(name);
            store.forEachPage(
                    name,
                    null,
                    page -> deleteObjects(page.contents().stream()
                            .map(object -> name.below(object.key()))
                            .toList()));
        }
    }

    /** A database must outlive its last table. */
    private void keepParentOf(ObjectName directory) {
        if (!directory.isRoot() && !directory.parent().isRoot()) {
            store.put(directory.parent().marker(), EMPTY, 0);
        }
    }

    private void deleteObjects(List<ObjectName> names) {
        List<List<ObjectName>> batches = Slices.of(names, ObjectStore.MAX_KEYS);
        Deletions.attemptAll(Workers.requests(), batches.size(), i -> store.delete(batches.get(i)));
    }

    @Override
    public void renewCredentials(Map<String, String> catalogOptions) {
        new S3Settings(catalogOptions).credentials().ifPresent(store::renew);
    }

    @Override
    public void close() {
        store.close();
    }
}
