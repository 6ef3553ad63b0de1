package io.tarn.pvfs;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StreamCapabilities;

/** A buffered stream on an open file.  Reads by position are thread-safe. */
final class PvfsInputStream extends FSInputStream implements StreamCapabilities {
    private static final int BUFFER_BYTES = 64 << 10;
    /** A read of this size is worth a request of its own. */
    private static final int LARGE_READ_BYTES = 4 << 20;
    /** Ranges below this size may share a request. */
    private static final int SMALL_RANGE_BYTES = 256 << 10;

    private static final byte[] NO_BYTES = {};

    private final InputFile file;
    private final long size;
    private final FileSystem.Statistics statistics;
    private byte[] buffer = NO_BYTES;
    private long bufferStart;
    private int bufferLength;
    private long position;
    /** Where the last fetch ended. */
    private long fetchedTo;

    private volatile boolean isClosed;

    PvfsInputStream(InputFile file, FileSystem.Statistics statistics) {
        this.file = file;
        this.statistics = statistics;
        try {
            size = file.sizeBytes();
        } catch (TarnException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public synchronized int read() throws IOException {
        checkOpen();
        if (position >= size) {
            return -1;
        }
        if (buffered() == 0) {
            fill();
        }
        return buffer[(int) (position++ - bufferStart)] & 0xFF;
    }

    @Override
    public synchronized int read(byte[] target, int offset, int length) throws IOException {
        checkOpen();
        validatePositionedReadArgs(position, target, offset, length);
        int count = (int) Math.min(length, size - position);
        if (count == 0) {
            return length == 0 ? 0 : -1;
        }
        if (buffered() == 0 && count >= Math.min(BUFFER_BYTES, size - position)) {
            fetchNext(target, offset, count);
        } else {
            if (buffered() == 0) {
                fill();
            }
            count = Math.min(count, buffered());
            System.arraycopy(buffer, (int) (position - bufferStart), target, offset, count);
        }
        position += count;
        return count;
    }

    private int buffered() {
        return position < bufferStart ? 0 : (int) Math.max(0, bufferStart + bufferLength - position);
    }

    private void fill() throws IOException {
        if (buffer.length == 0) {
            buffer = new byte[(int) Math.min(BUFFER_BYTES, size)];
        }
        int length = (int) Math.min(buffer.length, size - position);
        bufferLength = 0;
        fetchNext(buffer, 0, length);
        bufferStart = position;
        bufferLength = length;
    }

    /** One fetch after a seek may be all that a reader wants. The second in a row opens a request for the rest. */
    private void fetchNext(byte[] target, int offset, int length) throws IOException {
        if (position == fetchedTo && length < LARGE_READ_BYTES) {
            try {
                file.readInOrder(position, target, offset, length);
            } catch (TarnException e) {
                throw IoFailures.translated(e);
            }
            statistics.incrementBytesRead(length);
        } else {
            readFully(position, target, offset, length);
        }
        fetchedTo = position + length;
    }

    @Override
    public int read(long from, byte[] target, int offset, int length) throws IOException {
        checkOpen();
        validatePositionedReadArgs(from, target, offset, length);
        if (length == 0 || from >= size) {
            return length == 0 ? 0 : -1;
        }
        int count = (int) Math.min(length, size - from);
        try {
            file.read(from, target, offset, count);
        } catch (TarnException e) {
            throw IoFailures.translated(e);
        }
        statistics.incrementBytesRead(count);
        return count;
    }

    /** Reads the ranges side by side, and returns once each has its data or its failure. */
    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate) throws IOException {
        checkOpen();
        List<ByteRange> small = new ArrayList<>();
        for (FileRange range : ranges) {
            if (range.getLength() < 0) {
                throw new IllegalArgumentException("The length of " + range + " is negative.");
            }
            if (range.getOffset() < 0) {
                throw new EOFException(FSExceptionMessages.NEGATIVE_SEEK);
            }
            if (range.getLength() < SMALL_RANGE_BYTES) {
                small.add(new ByteRange(range.getOffset(), range.getLength()));
            }
        }
        try {
            file.willRead(small);
        } catch (TarnException e) {
            throw IoFailures.translated(e);
        }
        Object allocating = new Object();
        (file.readsAhead() ? Workers.requests() : Workers.shared()).forEach(ranges.size(), i -> {
            FileRange range = ranges.get(i);
            ByteBuffer target;
            // An engine's allocator need not be thread-safe. Clearing all buffers first would hold up every request.
            synchronized (allocating) {
                target = allocate.apply(range.getLength());
            }
            range.setData(readRange(range, target));
        });
    }

    private CompletableFuture<ByteBuffer> readRange(FileRange range, ByteBuffer target) {
        int length = range.getLength();
        try {
            if (target.hasArray()) {
                readFully(range.getOffset(), target.array(), target.arrayOffset() + target.position(), length);
            } else {
                byte[] bytes = new byte[length];
                readFully(range.getOffset(), bytes);
                target.duplicate().put(bytes);
            }
            return CompletableFuture.completedFuture(target.limit(target.position() + length));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public boolean hasCapability(String capability) {
        return capability.equalsIgnoreCase(VECTOREDIO);
    }

    @Override
    public synchronized void seek(long to) throws IOException {
        checkOpen();
        if (to < 0 || to > size) {
            throw new EOFException(
                    to < 0 ? FSExceptionMessages.NEGATIVE_SEEK : FSExceptionMessages.CANNOT_SEEK_PAST_EOF);
        }
        position = to;
    }

    @Override
    public synchronized long skip(long count) throws IOException {
        long skipped = Math.max(0, Math.min(count, size - position));
        seek(position + skipped);
        return skipped;
    }

    @Override
    public synchronized long getPos() {
        return position;
    }

    @Override
    public synchronized int available() throws IOException {
        checkOpen();
        return (int) Math.min(Integer.MAX_VALUE, size - position);
    }

    @Override
    public boolean seekToNewSource(long to) {
        return false;
    }

    private void checkOpen() throws IOException {
        if (isClosed) {
            throw new IOException(FSExceptionMessages.STREAM_IS_CLOSED);
        }
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
        try {
            file.close();
        } catch (TarnException e) {
            throw IoFailures.translated(e);
        }
    }
}
