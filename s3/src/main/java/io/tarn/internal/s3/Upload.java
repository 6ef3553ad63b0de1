package io.tarn.internal.s3;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Daemons;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * A new object. A small one is one PUT. A large one goes in parts, one on its way while the next fills. Up to three more
 * go beside it while all uploads' extra parts fit in a sixteenth of the heap. Nothing is visible before {@link #close}, and a failure aborts the upload.
 */
final class Upload implements OutputFile {
    static final int PART_BYTES = 8 << 20;

    private static final int MAX_IN_FLIGHT = 4;
    private static final Semaphore EXTRA_PARTS =
            new Semaphore((int) Math.min(64, Runtime.getRuntime().maxMemory() / 16 / PART_BYTES));
    private static final Executor SENDERS = Executors.newCachedThreadPool(new Daemons("tarn-upload"));

    private final ObjectStore store;
    private final ObjectName name;
    private final List<CompletedPart> parts = new ArrayList<>();
    private final Deque<CompletableFuture<CompletedPart>> inFlight = new ArrayDeque<>();
    /** The buffer of a part that has arrived. */
    private final AtomicReference<byte[]> spare = new AtomicReference<>(new byte[0]);

    private byte[] filling = new byte[0];
    private int filledBytes;
    private long position;
    private @Nullable String uploadId;

    private @Nullable RuntimeException failure;
    private boolean closed;

    Upload(ObjectStore store, ObjectName name) {
        this.store = store;
        this.name = name;
    }

    @Override
    public Location location() {
        return name.location();
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        if (closed || failure != null) {
            throw ended();
        }
        for (int done = 0; done < length; ) {
            if (filledBytes == PART_BYTES) {
                abortOnFailure(this::sendPart);
            }
            int count = Math.min(length - done, PART_BYTES - filledBytes);
            if (filling.length < filledBytes + count) {
                int wanted = uploadId != null ? PART_BYTES : Math.max(filledBytes + count, filling.length * 2);
                filling = Arrays.copyOf(filling, Math.min(PART_BYTES, wanted));
            }
            System.arraycopy(buffer, offset + done, filling, filledBytes, count);
            filledBytes += count;
            done += count;
        }
        position += length;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (failure != null) {
            throw ended();
        }
        abortOnFailure(this::complete);
    }

    @Override
    public boolean abandon() {
        if (!closed && failure == null) {
            abort(ended());
        }
        closed = true;
        return false;
    }

    private void complete() {
        String id = uploadId;
        if (id == null) {
            store.put(name, filling, filledBytes);
            return;
        }
        sendPart();
        while (!inFlight.isEmpty()) {
            awaitPart();
        }
        store.completeUpload(name, id, parts);
    }

    private void sendPart() {
        String id = uploadId != null ? uploadId : store.startUpload(name);
        uploadId = id;
        boolean isExtra = makeRoom();
        byte[] content = filling;
        int length = filledBytes;
        int number = parts.size() + inFlight.size() + 1;
        inFlight.add(CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return store.uploadPart(name, id, number, content, length);
                    } finally {
                        spare.set(content);
                        if (isExtra) {
                            EXTRA_PARTS.release();
                        }
                    }
                },
                SENDERS));
        filling = spare.getAndSet(new byte[0]);
        filledBytes = 0;
    }

    /** Waits until another part may go, and returns whether it goes beside others. */
    private boolean makeRoom() {
        while (!inFlight.isEmpty()) {
            if (!inFlight.getFirst().isDone() && inFlight.size() < MAX_IN_FLIGHT && EXTRA_PARTS.tryAcquire()) {
                return true;
            }
            awaitPart();
        }
        return false;
    }

    private void awaitPart() {
        try {
            parts.add(inFlight.remove().join());
        } catch (CompletionException e) {
            throw e.getCause() instanceof TarnException cause ? cause : e;
        }
    }

    private void abortOnFailure(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            abort(e);
            throw e;
        }
    }

    private void abort(RuntimeException reason) {
        failure = reason;
        // A part that arrived after the abort would stay in the bucket.
        inFlight.forEach(part -> part.handle((result, error) -> true).join());
        if (uploadId != null) {
            store.abortUpload(name, uploadId, reason);
        }
    }

    private TarnException ended() {
        return new TarnException(
                ErrorCode.STORAGE, "Cannot write " + name.location() + ": its upload has ended.", failure);
    }
}
