package io.tarn.storage;

import static io.tarn.storage.LocalCalls.MAX_TRANSFER_BYTES;
import static io.tarn.storage.LocalCalls.attempt;
import static io.tarn.storage.LocalCalls.closeChannel;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A new local file. */
final class LocalOutput implements OutputFile {
    private final Location location;
    private final FileChannel channel;
    private long position;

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
    }

    @Override
    public void close() {
        closeChannel(location, channel);
    }
}
