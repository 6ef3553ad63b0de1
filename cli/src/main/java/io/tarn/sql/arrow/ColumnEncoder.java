package io.tarn.sql.arrow;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/** Appends vectors to the Arrow buffers of one column. */
final class ColumnEncoder implements AutoCloseable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int SHORT_TEXT = 2 * Long.BYTES;

    private final DataType type;
    private final Scratch scratch;
    private final List<ColumnEncoder> children = new ArrayList<>();
    private final Bitmap nulls = new Bitmap();
    private final Bitmap booleans = new Bitmap();
    private final NativeBytes validity;
    private final NativeBytes offsets;
    private final NativeBytes values;
    private int size;

    ColumnEncoder(DataType type, BufferAllocator allocator, Scratch scratch) {
        this.type = type;
        this.scratch = scratch;
        this.validity = new NativeBytes(allocator);
        this.offsets = new NativeBytes(allocator);
        this.values = new NativeBytes(allocator);
        for (DataType child : type.children()) {
            children.add(new ColumnEncoder(child, allocator, scratch));
        }
    }

    /** Appends the first {@code count} rows. */
    void append(Vector vector, int count) {
        boolean[] flags = vector.nulls();
        if (flags != null) {
            nulls.set(size, flags, count);
        }
        switch (type.kind()) {
            case BOOLEAN -> appendBooleans(((IntVector) vector).values(), count);
            case TINYINT, SMALLINT -> appendNarrow(((IntVector) vector).values(), count);
            case INT, FLOAT, DATE -> values.add(((IntVector) vector).values(), count);
            case BIGINT, DOUBLE -> values.add(((LongVector) vector).values(), count);
            case DECIMAL -> appendDecimals(vector, count);
            case TIME -> values.add(microsOfDay(((IntVector) vector).values(), count), count);
            case TIMESTAMP, TIMESTAMP_LTZ -> values.add(ticks(vector, count), count);
            case CHAR, VARCHAR, BINARY, VARBINARY -> appendBytes((BytesVector) vector, count);
            case ARRAY, MAP, MULTISET -> appendLists((ListVector) vector, count);
            case ROW -> {
                for (int i = 0; i < children.size(); i++) {
                    children.get(i).append(((RowVector) vector).field(i), count);
                }
            }
        }
        size += count;
    }

    long sizeBytes() {
        long bytes = offsets.size() + values.size();
        for (ColumnEncoder child : children) {
            bytes += child.sizeBytes();
        }
        return bytes;
    }

    /** Hands over the rows so far in the order of a record batch, and starts anew. */
    void finish(List<ArrowFieldNode> nodes, List<ArrowBuf> buffers) {
        nodes.add(new ArrowFieldNode(size, nulls.setCount()));
        if (nulls.setCount() > 0) {
            nulls.invert(size);
            nulls.moveTo(validity, size);
        }
        buffers.add(validity.handOver());
        if (type.layout() == Layout.BYTES || type.layout() == Layout.LIST) {
            startOffsets();
            buffers.add(offsets.handOver());
        }
        if (type.kind() == TypeKind.BOOLEAN) {
            booleans.moveTo(values, size);
        }
        if (type instanceof ScalarType) {
            buffers.add(values.handOver());
        }
        children.forEach(child -> child.finish(nodes, buffers));
        size = 0;
    }

    private void appendBooleans(int[] source, int count) {
        boolean[] flags = scratch.flags(count);
        for (int i = 0; i < count; i++) {
            flags[i] = source[i] != 0;
        }
        booleans.set(size, flags, count);
    }

    private void appendNarrow(int[] source, int count) {
        if (type.kind() == TypeKind.TINYINT) {
            ByteBuffer target = values.extend(count);
            for (int i = 0; i < count; i++) {
                target.put(i, (byte) source[i]);
            }
        } else {
            ShortBuffer target = values.extend(count * Short.BYTES).asShortBuffer();
            for (int i = 0; i < count; i++) {
                target.put(i, (short) source[i]);
            }
        }
    }

    private void appendDecimals(Vector vector, int count) {
        if (!(vector instanceof WideVector wide)) {
            values.add(((LongVector) vector).values(), count);
            return;
        }
        long[] halves = scratch.longs(2 * count);
        for (int i = 0; i < count; i++) {
            halves[2 * i] = wide.low()[i];
            halves[2 * i + 1] = wide.high()[i];
        }
        values.add(halves, 2 * count);
    }

    private long[] microsOfDay(int[] millis, int count) {
        long[] micros = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            micros[i] = millis[i] * 1000L;
        }
        return micros;
    }

    /** Microseconds, or nanoseconds for the finest timestamps. */
    private long[] ticks(Vector vector, int count) {
        if (((ScalarType) type).tickDigits() == 6) {
            return ((LongVector) vector).values();
        }
        WideVector wide = vector instanceof WideVector fine ? fine : null;
        long[] millis = wide != null ? wide.high() : ((LongVector) vector).values();
        long ticksPerMilli = wide != null ? 1_000_000 : 1000;
        long limit = Long.MAX_VALUE / ticksPerMilli;
        long[] ticks = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            if ((millis[i] >= limit || millis[i] <= -limit) && !vector.isNull(i)) {
                throw TarnException.invalidData(Values.get(type, vector, i)
                        + " is outside the range of SQL's timestamps. Read the column with tarn export.");
            }
            ticks[i] = millis[i] * ticksPerMilli + (wide != null ? wide.low()[i] : 0);
        }
        return ticks;
    }

    private void appendBytes(BytesVector vector, int count) {
        long[] spans = vector.dictionary() == null ? vector.spans() : resolveSpans(vector, count);
        int[] ends = scratch.ints(count);
        long end = values.size();
        for (int i = 0; i < count; i++) {
            end += BytesVector.lengthOf(spans[i]);
            ends[i] = (int) end;
        }
        if (end > Integer.MAX_VALUE - SHORT_TEXT) {
            throw new TarnException(ErrorCode.LIMIT_EXCEEDED, "The values of one batch exceed 2 GB.");
        }
        int length = (int) (end - values.size());
        byte[] packed = scratch.bytes(length + SHORT_TEXT);
        pack(vector.data(), spans, count, packed);
        values.extend(length).put(packed, 0, length);
        startOffsets();
        offsets.add(ends, count);
    }

    private long[] resolveSpans(BytesVector coded, int count) {
        long[] entries = coded.spans();
        int[] ids = coded.ids();
        long[] spans = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            spans[i] = entries[ids[i]];
        }
        return spans;
    }

    /** Copies a short value as two whole words, which spares a call; the next value overwrites the excess. */
    private static void pack(byte[] data, long[] spans, int count, byte[] packed) {
        int at = 0;
        for (int i = 0; i < count; i++) {
            int start = BytesVector.startOf(spans[i]);
            int length = BytesVector.lengthOf(spans[i]);
            if (length <= SHORT_TEXT && start <= data.length - SHORT_TEXT) {
                WORDS.set(packed, at, (long) WORDS.get(data, start));
                WORDS.set(packed, at + Long.BYTES, (long) WORDS.get(data, start + Long.BYTES));
            } else if (length == 1) {
                packed[at] = data[start];
            } else {
                System.arraycopy(data, start, packed, at, length);
            }
            at += length;
        }
    }

    private void appendLists(ListVector lists, int count) {
        ColumnEncoder elements = children.get(0);
        int[] source = lists.offsets();
        int[] ends = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            ends[i] = elements.size + source[i + 1];
        }
        startOffsets();
        offsets.add(ends, count);
        elements.append(lists.elements(), source[count]);
    }

    private void startOffsets() {
        if (offsets.size() == 0) {
            offsets.extend(Integer.BYTES).putInt(0);
        }
    }

    @Override
    public void close() {
        validity.close();
        offsets.close();
        values.close();
        children.forEach(ColumnEncoder::close);
    }
}
