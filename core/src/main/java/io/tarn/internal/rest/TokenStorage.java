package io.tarn.internal.rest;

import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes each call with the client of a table's newest data token.
 *
 * @param clients gives a client that the caller must release
 */
record TokenStorage(Supplier<DataTokens.Client> clients) implements Storage {
    private <T> T call(Function<Storage, T> operation) {
        DataTokens.Client client = clients.get();
        try {
            return operation.apply(client.storage);
        } finally {
            client.release();
        }
    }

    private void run(Consumer<Storage> operation) {
        call(storage -> {
            operation.accept(storage);
            return true;
        });
    }

    @Override
    public InputFile open(Location file) {
        return new TokenInputFile(file, clients);
    }

    @Override
    public OutputFile create(Location file) {
        DataTokens.Client client = clients.get();
        try {
            return new Output(client.storage.create(file), client);
        } catch (RuntimeException e) {
            client.release();
            throw e;
        }
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return call(storage -> storage.readIfExists(file));
    }

    @Override
    public void copy(Location from, Location to) {
        run(storage -> storage.copy(from, to));
    }

    @Override
    public void sync(Location root, Collection<Location> files) {
        run(storage -> storage.sync(root, files));
    }

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        return call(storage -> storage.createExclusively(file, content));
    }

    @Override
    public boolean createsAtomically(Location directory) {
        return call(storage -> storage.createsAtomically(directory));
    }

    @Override
    public void replace(Location file, byte[] content) {
        run(storage -> storage.replace(file, content));
    }

    @Override
    public boolean exists(Location location) {
        return call(storage -> storage.exists(location));
    }

    @Override
    public boolean fileExists(Location file) {
        return call(storage -> storage.fileExists(file));
    }

    @Override
    public Optional<FileStatus> status(Location location) {
        return call(storage -> storage.status(location));
    }

    @Override
    public List<FileStatus> list(Location directory) {
        return call(storage -> storage.list(directory));
    }

    @Override
    public void forEachFile(Location directory, Consumer<FileStatus> action) {
        run(storage -> storage.forEachFile(directory, action));
    }

    @Override
    public Stream<FileStatus> browse(Location directory, String namePrefix, Reach reach) {
        DataTokens.Client client = clients.get();
        try {
            return client.storage.browse(directory, namePrefix, reach).onClose(client::release);
        } catch (RuntimeException e) {
            client.release();
            throw e;
        }
    }

    @Override
    public void moveFile(Location from, Location to) {
        run(storage -> storage.moveFile(from, to));
    }

    @Override
    public boolean createDirectory(Location directory) {
        return call(storage -> storage.createDirectory(directory));
    }

    @Override
    public void renameDirectory(Location from, Location to) {
        run(storage -> storage.renameDirectory(from, to));
    }

    @Override
    public boolean callsWait(Location location) {
        return call(storage -> storage.callsWait(location));
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return call(storage -> storage.renamesAtomically(location));
    }

    @Override
    public void delete(Location file) {
        run(storage -> storage.delete(file));
    }

    @Override
    public void deleteAll(Collection<Location> files) {
        run(storage -> storage.deleteAll(files));
    }

    @Override
    public boolean deleteAllIf(List<Location> files, BooleanSupplier isWanted) {
        return call(storage -> storage.deleteAllIf(files, isWanted));
    }

    @Override
    public void deleteDirectory(Location directory) {
        run(storage -> storage.deleteDirectory(directory));
    }

    /** An upload stays with the client that began it, which is given each newer token. */
    private final class Output implements OutputFile {
        private final OutputFile file;
        private final DataTokens.Client client;
        private boolean isClosed;

        Output(OutputFile file, DataTokens.Client client) {
            this.file = file;
            this.client = client;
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
            renew();
            file.write(buffer, offset, length);
        }

        @Override
        public void expectSync() {
            file.expectSync();
        }

        private void renew() {
            DataTokens.Client newest = clients.get();
            try {
                if (!newest.equals(client)) {
                    client.storage.renewCredentials(newest.options);
                }
            } finally {
                newest.release();
            }
        }

        @Override
        public boolean abandon() {
            try {
                return file.abandon();
            } finally {
                if (!isClosed) {
                    isClosed = true;
                    client.release();
                }
            }
        }

        @Override
        public void close() {
            if (!isClosed) {
                isClosed = true;
                try (file) {
                    renew();
                } finally {
                    client.release();
                }
            }
        }
    }
}
