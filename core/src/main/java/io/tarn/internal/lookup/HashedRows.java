package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.data.RowBuilder;
import io.tarn.data.RowVector;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.diff.ValueHash;
import io.tarn.internal.write.SlotMemory;
import io.tarn.types.RowType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows, as bytes of any form, to be found by a key. Beyond its share of the heap it lies in mapped temporary files. Any
 * number of threads may add rows, and after {@link #seal} find them.
 *
 * <p>A search costs two cache misses: a slot, and a record. A slot has the top bits of a hash over the place of the last
 * record with those bits. A record has the slot's earlier value, two lengths, the key and the row.
 */
public final class HashedRows implements AutoCloseable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int OFFSET_BITS = 20;
    private static final int FIRST_BLOCK_BITS = 13;
    private static final long PLACE_MASK = (1L << (2 * OFFSET_BITS)) - 1;
    private static final int HEADER_WORDS = 2;
    private static final int LINE_WORDS = 8;

    private final RowType keyType;
    private final SlotMemory recordMemory;
    private final SlotMemory slotMemory;
    private final List<SlotMemory.Slots> blocks = new ArrayList<>();
    private final AvroEncoder addedKey = new AvroEncoder(64);
    private SlotMemory.Slots slots;
    private int usedOfLastBlock;
    private long rowCount;

    public HashedRows(RowType keyType, long heapBytes) {
        this.keyType = keyType;
        recordMemory = new SlotMemory(heapBytes - heapBytes / 4);
        slotMemory = new SlotMemory(heapBytes / 4);
        slots = slotMemory.allocate(1);
    }

    /** Adds a row under each key. A null is a value like any other. */
    public synchronized void add(Batch keys, List<byte[]> rows) {
        for (int i = 0; i < keys.rowCount(); i++) {
            encode(keys, i, addedKey);
            byte[] row = rows.get(i);
            long lengths = ((long) addedKey.size() << Integer.SIZE) | row.length;
            SlotMemory.Slots block = blockWithRoom(recordWords(lengths));
            int at = usedOfLastBlock;
            // Until the slots are made, the first word keeps the hash. Its top bit tells a record from unused room.
            block.set(at, hashOf(keys, i));
            block.set(at + 1, lengths);
            usedOfLastBlock =
                    put(row, row.length, block, put(addedKey.buffer(), addedKey.size(), block, at + HEADER_WORDS));
        }
        rowCount += keys.rowCount();
    }

    private SlotMemory.Slots blockWithRoom(int words) {
        int count = blocks.size();
        if (count == 0
                || usedOfLastBlock >= 1 << OFFSET_BITS
                || usedOfLastBlock + words > blocks.get(count - 1).capacity()) {
            long usual = 1L << Math.min(OFFSET_BITS, FIRST_BLOCK_BITS + count);
            blocks.add(recordMemory.allocate(Math.max(usual, 2 * Long.highestOneBit(words))));
            usedOfLastBlock = 0;
        }
        return blocks.get(blocks.size() - 1);
    }

    /** Indexes the rows, once all are added. */
    public synchronized void seal() {
        slots = slotMemory.allocate(2 * Long.highestOneBit(rowCount + rowCount / 2 + 1));
        for (int number = 0; number < blocks.size(); number++) {
            SlotMemory.Slots block = blocks.get(number);
            for (int at = 0; at < block.capacity() && block.get(at) < 0; at += recordWords(block.get(at + 1))) {
                long hash = block.get(at);
                long slot = slotOf(hash);
                block.set(at, slots.get(slot));
                slots.set(slot, (hash & ~PLACE_MASK) | ((long) number << OFFSET_BITS) | at);
            }
        }
    }

    /** On the heap and in files together. */
    public long sizeBytes() {
        return Long.BYTES
                * (slots.capacity()
                        + blocks.stream().mapToLong(SlotMemory.Slots::capacity).sum());
    }

    private long hashOf(Batch keys, int row) {
        return ValueHash.ofRow(0, keyType, keys.columns(), row) | Long.MIN_VALUE;
    }

    /** The slot with the top bits of this hash, or else an empty one. */
    private long slotOf(long hash) {
        long mask = slots.capacity() - 1;
        long slot = hash & mask;
        for (long held = slots.get(slot); held != 0 && ((held ^ hash) & ~PLACE_MASK) != 0; held = slots.get(slot)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    public Finder newFinder() {
        return new Finder();
    }

    /** For one thread at a time. */
    public final class Finder {
        private final AvroEncoder wanted = new AvroEncoder(64);

        /** The record that the search has reached, and the one before it in its chain. */
        private long link;

        private long linkBefore;
        private boolean wasKnown;
        /** Only keeps {@link #prefetch} from being optimised away. */
        @SuppressWarnings("UnusedVariable")
        private long prefetched;

        /** Gives a new array for each row with the key in one row of a batch. */
        public void find(Batch keys, int row, Consumer<byte[]> found) {
            for (start(keys, row); seek(keys, row); step()) {
                found.accept(currentRow());
            }
        }

        /** Gives each row with the key once, and then null. No other thread may use the rows, and nobody {@link #find}. */
        public byte @Nullable [] take(Batch keys, int row) {
            start(keys, row);
            wasKnown = seek(keys, row);
            if (!wasKnown) {
                return null;
            }
            // A key's first record stays, with a mark, and the others are unlinked.
            long lengths = word(link, 1);
            if (lengths >= 0) {
                setWord(link, 1, lengths | Long.MIN_VALUE);
                return currentRow();
            }
            step();
            if (!seek(keys, row)) {
                return null;
            }
            setWord(linkBefore, 0, word(link, 0));
            return currentRow();
        }

        /** Whether the key of the last {@link #take} ever had a row. */
        public boolean wasKnown() {
            return wasKnown;
        }

        private void start(Batch keys, int row) {
            link = slots.get(slotOf(hashOf(keys, row)));
            encode(keys, row, wanted);
            if (link != 0) {
                prefetch(blockOf(link), offsetOf(link));
            }
        }

        /** Otherwise a record's later cache lines would be asked for only once its lengths have arrived. */
        private void prefetch(SlotMemory.Slots block, long at) {
            long last = block.capacity() - 1;
            prefetched = block.get(Math.min(at + LINE_WORDS, last)) + block.get(Math.min(at + 2 * LINE_WORDS, last));
        }

        /** Moves on until a record has the key, and tells whether one does. */
        private boolean seek(Batch keys, int row) {
            for (; link != 0; step()) {
                SlotMemory.Slots block = blockOf(link);
                int at = offsetOf(link) + HEADER_WORDS;
                int length = keyBytes(word(link, 1));
                if (hasSameBytes(block, at, length) || isEqual(get(block, at, length), keys, row)) {
                    return true;
                }
            }
            return false;
        }

        private void step() {
            linkBefore = link;
            link = word(link, 0);
        }

        private byte[] currentRow() {
            long lengths = word(link, 1);
            return get(blockOf(link), offsetOf(link) + HEADER_WORDS + words(keyBytes(lengths)), (int) lengths);
        }

        private boolean hasSameBytes(SlotMemory.Slots block, int at, int length) {
            boolean isSame = length == wanted.size();
            for (int i = 0; isSame && i < words(length); i++) {
                isSame = block.get(at + i) == wordOf(wanted.buffer(), length, i);
            }
            return isSame;
        }
    }

    /** Equal keys can differ in their bytes, as maps do by their order. */
    private boolean isEqual(byte[] stored, Batch keys, int row) {
        RowBuilder key = (RowBuilder) VectorBuilder.of(keyType);
        RowCoding.readFields(new AvroDecoder(stored), key);
        return ValueEquality.equalRows(keyType, ((RowVector) key.build()).fields(), 0, keys.columns(), row);
    }

    private static void encode(Batch keys, int row, AvroEncoder out) {
        out.clear();
        for (Vector column : keys.columns()) {
            RowCoding.write(column, row, out);
        }
    }

    private SlotMemory.Slots blockOf(long link) {
        return blocks.get((int) ((link & PLACE_MASK) >>> OFFSET_BITS));
    }

    private static int offsetOf(long link) {
        return (int) link & ((1 << OFFSET_BITS) - 1);
    }

    private long word(long link, int index) {
        return blockOf(link).get(offsetOf(link) + (long) index);
    }

    private void setWord(long link, int index, long value) {
        blockOf(link).set(offsetOf(link) + (long) index, value);
    }

    private static int keyBytes(long lengths) {
        return (int) (lengths >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    private static int recordWords(long lengths) {
        return HEADER_WORDS + words(keyBytes(lengths)) + words((int) lengths);
    }

    private static int words(int bytes) {
        return (bytes + Long.BYTES - 1) >>> 3;
    }

    /** Returns the position after the bytes. */
    private static int put(byte[] bytes, int length, SlotMemory.Slots block, int at) {
        for (int i = 0; i < words(length); i++) {
            block.set(at + i, wordOf(bytes, length, i));
        }
        return at + words(length);
    }

    private static long wordOf(byte[] bytes, int length, int index) {
        int start = index * Long.BYTES;
        if (start + Long.BYTES <= length) {
            return (long) WORDS.get(bytes, start);
        }
        long word = 0;
        for (int i = length - 1; i >= start; i--) {
            word = (word << Byte.SIZE) | Byte.toUnsignedLong(bytes[i]);
        }
        return word;
    }

    private static byte[] get(SlotMemory.Slots block, int at, int length) {
        byte[] bytes = new byte[length];
        int whole = length / Long.BYTES;
        for (int i = 0; i < whole; i++) {
            WORDS.set(bytes, i * Long.BYTES, block.get(at + i));
        }
        for (int i = whole * Long.BYTES; i < length; i++) {
            bytes[i] = (byte) (block.get(at + whole) >>> (i % Long.BYTES * Byte.SIZE));
        }
        return bytes;
    }

    /** No thread may be using the rows. */
    @Override
    public void close() {
        try (recordMemory;
                slotMemory) {
            blocks.forEach(SlotMemory.Slots::release);
            slots.release();
        }
    }
}
