package io.tarn.testing;

import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Storage that tells a listener of every call, before and after it acts, and counts the files left open. */
public final class ObservedStorage implements Storage {
    private final Storage disk;
    private final AtomicInteger openFiles = new AtomicInteger();
    private volatile Listener listener = (operation, location, moment) -> {};

    private volatile long ageMillis;

    public ObservedStorage() {
        this(new LocalStorage());
    }

    public ObservedStorage(Storage observed) {
        disk = observed;
    }

    /** Lists every file as so much older, as if the process that wrote it had died that long ago. */
    public void age(Duration age) {
        ageMillis = age.toMillis();
    }

    public enum Moment {
        BEFORE,
        AFTER
    }

    /** May throw, to fail the call. */
    public interface Listener {
        void on(String operation, Location location, Moment moment);
    }

    public void listen(Listener newListener) {
        listener = newListener;
    }

    public int openFiles() {
        return openFiles.get();
    }

    private <T> T call(String operation, Location location, Supplier<T> action) {
        listener.on(operation, location, Moment.BEFORE);
        T result = action.get();
        listener.on(operation, location, Moment.AFTER);
        return result;
    }

    private void run(String operation, Location location, Runnable action) {
        call(operation, location, () -> {
            action.run();
            return true;
        });
    }

    @Override
    public InputFile open(Location file) {
        listener.on("open", file, Moment.BEFORE);
        return new Input(disk.open(file));
    }

    @Override
    public OutputFile create(Location file) {
        listener.on("create", file, Moment.BEFORE);
        return new Output(disk.create(file));
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return call("readAll", file, () -> disk.readIfExists(file));
    }

    @Override
    public boolean link(Location file, Location name) {
        return call("link", name, () -> disk.link(file, name));
    }

    /** Reports each file and does not wait for the disk, which no test can observe. */
    @Override
    public void sync(Location root, Collection<Location> files) {
        files.forEach(file -> run("sync", file, () -> {}));
    }

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        return call("createExclusively", file, () -> {
            if (disk.createsAtomically(file.parent())) {
                return disk.createExclusively(file, content);
            }
            boolean isFree = !fileExists(file);
            if (isFree) {
                replace(file, content);
            }
            return isFree;
        });
    }

    @Override
    public boolean createsAtomically(Location directory) {
        return disk.createsAtomically(directory);
    }

    @Override
    public boolean callsWait(Location location) {
        return disk.callsWait(location);
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return disk.renamesAtomically(location);
    }

    @Override
    public void replace(Location file, byte[] content) {
        run("replace", file, () -> disk.replace(file, content));
    }

    @Override
    public boolean exists(Location location) {
        return call("exists", location, () -> disk.exists(location));
    }

    @Override
    public List<FileStatus> list(Location directory) {
        return call(
                "list",
                directory,
                () -> disk.list(directory).stream()
                        .map(entry -> new FileStatus(
                                entry.location(),
                                entry.directory(),
                                entry.sizeBytes(),
                                entry.modifiedMillis() - ageMillis))
                        .toList());
    }

    @Override
    public boolean fileExists(Location file) {
        return call("fileExists", file, () -> disk.fileExists(file));
    }

    @Override
    public void moveFile(Location from, Location to) {
        run("moveFile", from, () -> disk.moveFile(from, to));
    }

    @Override
    public boolean createDirectory(Location directory) {
        return call("createDirectory", directory, () -> disk.createDirectory(directory));
    }

    @Override
    public void renameDirectory(Location from, Location to) {
        run("renameDirectory", from, () -> disk.renameDirectory(from, to));
    }

    @Override
    public void delete(Location file) {
        run("delete", file, () -> disk.delete(file));
    }

    @Override
    public void deleteDirectory(Location directory) {
        run("deleteDirectory", directory, () -> disk.deleteDirectory(directory));
    }

    private abstract class Counted {
        private final AtomicBoolean closed = new AtomicBoolean();

        Counted() {
            openFiles.incrementAndGet();
        }

        void countClose() {
            if (!closed.getAndSet(true)) {
                openFiles.decrementAndGet();
            }
        }
    }

    private final class Input extends Counted implements InputFile {
        private final InputFile file;

        Input(InputFile file) {
            this.file = file;
        }

        @Override
        public Location location() {
            return file.location();
        }

        @Override
        public long sizeBytes() {
            return file.sizeBytes();
        }

        @Override
        public void read(long position, byte[] buffer, int offset, int length) {
            run("read", location(), () -> file.read(position, buffer, offset, length));
        }

        @Override
        public void close() {
            countClose();
            file.close();
        }
    }

    private final class Output extends Counted implements OutputFile {
        private final OutputFile file;

        Output(OutputFile file) {
            this.file = file;
        }

        @Override
        public Location location() {
            return file.location();
        }

        @Override
        public long position() {
            return file.position();
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            run("write", location(), () -> file.write(buffer, offset, length));
        }

        @Override
        public void close() {
            countClose();
            file.close();
            listener.on("close", location(), Moment.AFTER);
        }
    }
}
