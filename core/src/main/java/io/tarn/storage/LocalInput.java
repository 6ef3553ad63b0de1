package io.tarn.storage;

import static io.tarn.storage.LocalCalls.MAX_TRANSFER_BYTES;
import static io.tarn.storage.LocalCalls.attempt;
import static io.tarn.storage.LocalCalls.closeChannel;

import io.tarn.error.TarnException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** An open local file. */
record LocalInput(Location location, FileChannel channel) implements InputFile {
    @Override
    public long sizeBytes() {
        return attempt("read", location, channel::size);
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int length) {
        for (int done = 0; done < length; ) {
            ByteBuffer target = ByteBuffer.wrap(buffer, offset + done, Math.min(length - done, MAX_TRANSFER_BYTES));
            long at = position + done;
            int count = attempt("read", location, () -> channel.read(target, at));
            if (count < 0) {
                throw TarnException.corruptFile(location, "it ends before byte " + (position + length), null);
            }
            done += count;
        }
    }

    @Override
    public void close() {
        closeChannel(location, channel);
    }
}
