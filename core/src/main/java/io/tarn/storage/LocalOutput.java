package io.tarn.storage;

import static io.tarn.storage.LocalCalls.MAX_TRANSFER_BYTES;
import static io.tarn.storage.LocalCalls.attempt;
import static io.tarn.storage.LocalCalls.closeChannel;

import io.tarn.internal.concurrent.Daemons;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A new local file. */
final class LocalOutput implements OutputFile {
    private static final long EARLY_SYNC_BYTES = 4 << 20;
    private static final Executor SYNCERS = Executors.newCachedThreadPool(new Daemons("tarn-sync"));

    private final Location location;
    private final FileChannel channel;
    private long position;
    private long nextSyncPosition = Long.MAX_VALUE;
    private CompletableFuture<Optional<IOException>> earlySync = CompletableFuture.completedFuture(Optional.empty());

    LocalOutput(Location location, FileChannel channel) {
        this.location = location;
        this.channel = channel;
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        for (int done = 0; done < length; ) {
            ByteBuffer source = ByteBuffer.wrap(buffer, offset + done, Math.min(length - done, MAX_TRANSFER_BYTES));
            done += attempt("write", location, () -> channel.write(source));
        }
        position += length;
        if (position >= nextSyncPosition && earlySync.isDone()) {
            awaitEarlySync();
            nextSyncPosition = position + EARLY_SYNC_BYTES;
            earlySync = CompletableFuture.supplyAsync(this::trySync, SYNCERS);
        }
    }

    @Override
    public void expectSync() {
        nextSyncPosition = position + EARLY_SYNC_BYTES;
    }

    /** Linux reports a failed write to the disk only once, so a later sync would not. */
    private void awaitEarlySync() {
        Optional<IOException> failure = earlySync.join();
        attempt("sync", location, () -> {
            if (failure.isPresent()) {
                throw failure.get();
            }
            return true;
        });
    }

    private Optional<IOException> trySync() {
        try {
            channel.force(false);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e);
        }
    }

    @Override
    public void close() {
        try {
            awaitEarlySync();
        } finally {
            closeChannel(location, channel);
        }
    }
}
