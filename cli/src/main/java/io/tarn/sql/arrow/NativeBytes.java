package io.tarn.sql.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/** An Arrow buffer that grows as it is filled, and is then handed over. */
final class NativeBytes implements AutoCloseable {
    private final BufferAllocator allocator;
    private ArrowBuf buffer;
    private long size;
    /** The size of the last buffer, which the next will probably reach too. */
    private long expectedSize;

    NativeBytes(BufferAllocator allocator) {
        this.allocator = allocator;
        this.buffer = allocator.getEmpty();
    }

    long size() {
        return size;
    }

    /** Adds room for {@code length} bytes, which the caller fills through the returned view. */
    ByteBuffer extend(int length) {
        if (size + length > buffer.capacity()) {
            ArrowBuf larger = allocator.buffer(Math.max(size + length, Math.max(expectedSize, 2 * size)));
            larger.setBytes(0, buffer, 0, size);
            buffer.close();
            buffer = larger;
        }
        size += length;
        return buffer.nioBuffer(size - length, length).order(ByteOrder.nativeOrder());
    }

    void add(int[] values, int count) {
        extend(count * Integer.BYTES).asIntBuffer().put(values, 0, count);
    }

    void add(long[] values, int count) {
        extend(count * Long.BYTES).asLongBuffer().put(values, 0, count);
    }

    /** Gives the bytes to the caller, who closes them, and starts anew. */
    ArrowBuf handOver() {
        ArrowBuf full = size == 0 ? buffer : buffer.writerIndex(size);
        buffer = allocator.getEmpty();
        expectedSize = size;
        size = 0;
        return full;
    }

    @Override
    public void close() {
        handOver().close();
    }
}
