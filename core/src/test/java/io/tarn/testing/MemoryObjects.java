package io.tarn.testing;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.storage.StorageProvider;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An object store in this JVM, for {@code memory://} locations: flat keys, objects that appear when closed, and no
 * rename. Buckets whose names start with {@code plain} have no atomic create.
 */
public final class MemoryObjects implements Storage {
    private static final NavigableMap<String, Stored> OBJECTS = new java.util.concurrent.ConcurrentSkipListMap<>();
    private static final AtomicInteger BUCKETS = new AtomicInteger();

    private record Stored(java.nio.ByteBuffer content, long millis) {
        static Stored of(byte[] content) {
            return new Stored(java.nio.ByteBuffer.wrap(content.clone()), System.currentTimeMillis());
        }
    }

    /** Lets catalog options name such a location. */
    public static final class Provider implements StorageProvider {
        @Override
        public boolean serves(String scheme) {
            return scheme.equals("memory");
        }

        @Override
        public Storage open(String scheme, Map<String, String> catalogOptions) {
            return new MemoryObjects();
        }
    }

    public static Location newBucket() {
        return new Location("memory://bucket" + BUCKETS.incrementAndGet());
    }

    public static Location newBucketWithoutAtomicCreate() {
        return new Location("memory://plain" + BUCKETS.incrementAndGet());
    }

    private static NavigableMap<String, Stored> below(Location directory) {
        return OBJECTS.subMap(directory.path() + "/", true, directory.path() + "0", false);
    }

    @Override
    public InputFile open(Location file) {
        byte[] content = read(file);
        return new InputFile() {
            @Override
            public Location location() {
                return file;
            }

            @Override
            public long sizeBytes() {
                return content.length;
            }

            @Override
            public void read(long position, byte[] buffer, int offset, int length) {
                if (position + length > content.length) {
                    throw TarnException.corruptFile(file, "it ends before byte " + (position + length), null);
                }
                System.arraycopy(content, (int) position, buffer, offset, length);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return Optional.ofNullable(OBJECTS.get(file.path()))
                .map(object -> object.content().array().clone());
    }

    @Override
    public OutputFile create(Location file) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        AtomicBoolean closed = new AtomicBoolean();
        return new OutputFile() {
            @Override
            public Location location() {
                return file;
            }

            @Override
            public long position() {
                return content.size();
            }

            @Override
            public void write(byte[] buffer, int offset, int length) {
                content.write(buffer, offset, length);
            }

            @Override
            public void close() {
                if (!closed.getAndSet(true)) {
                    replace(file, content.toByteArray());
                }
            }
        };
    }

    @Override
    public void sync(Location root, Collection<Location> files) {}

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        if (createsAtomically(file)) {
            return OBJECTS.putIfAbsent(file.path(), Stored.of(content)) == null;
        }
        boolean isFree = !fileExists(file);
        if (isFree) {
            replace(file, content);
        }
        return isFree;
    }

    @Override
    public boolean createsAtomically(Location directory) {
        return !directory.path().startsWith("memory://plain");
    }

    @Override
    public void replace(Location file, byte[] content) {
        OBJECTS.put(file.path(), Stored.of(content));
    }

    @Override
    public boolean exists(Location location) {
        return fileExists(location) || !below(location).isEmpty();
    }

    @Override
    public boolean fileExists(Location file) {
        return OBJECTS.containsKey(file.path());
    }

    @Override
    public List<FileStatus> list(Location directory) {
        Set<FileStatus> entries = new LinkedHashSet<>();
        below(directory).forEach((key, object) -> {
            String name = key.substring(directory.path().length() + 1);
            int slash = name.indexOf('/');
            if (!name.isEmpty()) {
                entries.add(
                        slash < 0
                                ? new FileStatus(
                                        new Location(key),
                                        false,
                                        object.content().capacity(),
                                        object.millis())
                                : new FileStatus(directory.child(name.substring(0, slash)), true, 0, 0));
            }
        });
        return List.copyOf(entries);
    }

    @Override
    public void moveFile(Location from, Location to) {
        replace(to, read(from));
        delete(from);
    }

    @Override
    public boolean createDirectory(Location directory) {
        return !exists(directory) && mark(directory);
    }

    private static boolean mark(Location directory) {
        return OBJECTS.putIfAbsent(directory.path() + "/", Stored.of(new byte[0])) == null;
    }

    @Override
    public void renameDirectory(Location from, Location to) {
        if (exists(to) || !exists(from)) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot rename " + from + " to " + to + ".");
        }
        below(from)
                .forEach((key, object) ->
                        OBJECTS.put(to.path() + key.substring(from.path().length()), object));
        deleteDirectory(from);
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return false;
    }

    @Override
    public void delete(Location file) {
        OBJECTS.remove(file.path());
        OBJECTS.remove(file.path() + "/");
    }

    @Override
    public void deleteDirectory(Location directory) {
        if (exists(directory)) {
            mark(directory.parent());
            below(directory).clear();
        }
    }
}
