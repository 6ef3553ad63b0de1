package io.tarn.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;

/** Gives equal byte strings equal ids, until its dictionary reaches a limit. Not thread-safe. */
public final class DictionaryEncoder {
    /** Returned in place of an id when a new value does not fit. */
    public static final int FULL = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long SECOND_MIX = 0xC2B2AE3D27D4EB4FL;
    private static final long THIRD_MIX = 0xD6E8FEB86659FD93L;
    private static final int MIN_ROWS_TO_TRANSLATE = 32;
    private static final int SPARSE_SLOTS = 2048;
    private static final int KEY_WORDS = 3;
    private static final int KEY_BYTES = KEY_WORDS * Long.BYTES;
    /** For each length of a short value, the bits of each word that belong to its key. */
    private static final long[] MASKS = masks();

    private final int maxEntries;
    private final int maxBytes;
    private final Dictionary dictionary = new Dictionary(0, new byte[0], new long[0]);
    /** For each dictionary seen in the input: its ids as ours, plus one; 0 where not yet known. */
    private final Map<Dictionary, int[]> translations = new WeakHashMap<>();
    /** Open addressing; a slot holds an id plus one. */
    private int[] slots = new int[128];
    /**
     * Three words for each id. A short value's are its length and then its bytes, which are found and compared without
     * a loop. A long value's are -1, its hash and 0.
     */
    private long[] keys = new long[8 * KEY_WORDS];

    private int longestEntry;

    public DictionaryEncoder(int maxEntries, int maxBytes) {
        this.maxEntries = maxEntries;
        this.maxBytes = maxBytes;
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    /** The total length of the entries. */
    public int entryBytes() {
        return dictionary.usedBytes();
    }

    public long retainedBytes() {
        return dictionary.data().length + 4L * slots.length + 8L * (keys.length + dictionary.spans().length);
    }

    /**
     * Writes the ids of {@code count} rows to {@code ids}, from {@code at}; a null row gets 0.
     *
     * @return false if the dictionary filled up first, which leaves {@code ids} incomplete
     */
    public boolean encode(BytesVector values, int from, int count, int[] ids, int at) {
        Dictionary source = values.dictionary();
        if (source != null && count >= MIN_ROWS_TO_TRANSLATE && source.size() <= 4L * maxEntries) {
            return translate(values, source, from, count, ids, at);
        }
        int to = from + count;
        for (int row = from; row < to; row++) {
            if (source == null && longestEntry < Long.BYTES) {
                row = encodeKnownTiny(values, row, to - 1, ids, at - from);
            } else if (source == null && BytesVector.lengthOf(values.spanAt(row)) < KEY_BYTES) {
                row = encodeKnown(values, row, to - 1, ids, at - from);
            }
            int id = values.isNull(row) ? 0 : idOf(values.data(), values.spanAt(row));
            if (id == FULL) {
                return false;
            }
            ids[at + row - from] = id;
        }
        return true;
    }

    private boolean translate(BytesVector values, Dictionary source, int from, int count, int[] ids, int at) {
        int[] known = translations.get(source);
        if (known == null || known.length < source.size()) {
            known = known == null ? new int[source.size()] : Arrays.copyOf(known, 2 * source.size());
            translations.put(source, known);
        }
        int[] sourceIds = values.ids();
        boolean[] nulls = values.nulls();
        for (int i = 0; i < count; i++) {
            if (nulls != null && nulls[from + i]) {
                ids[at + i] = 0;
                continue;
            }
            int sourceId = sourceIds[from + i];
            int id = known[sourceId] - 1;
            if (id < 0) {
                id = idOf(values.data(), values.spans()[sourceId]);
                if (id == FULL) {
                    return false;
                }
                known[sourceId] = id + 1;
            }
            ids[at + i] = id;
        }
        return true;
    }

    /** The id of the value at {@code span}, or {@link #FULL}. */
    public int idOf(byte[] data, long span) {
        int start = BytesVector.startOf(span);
        int length = BytesVector.lengthOf(span);
        if (length >= KEY_BYTES) {
            return find(-1, hash(data, start, length), 0, data, span);
        }
        if (start > data.length - KEY_BYTES) {
            return idOf(Arrays.copyOfRange(data, start, start + KEY_BYTES), BytesVector.span(0, length));
        }
        return find(
                firstWord(data, start, length), word(data, start, length, 1), word(data, start, length, 2), data, span);
    }

    /** Encodes flat rows up to the first that is long, new or at the very end of the data, and returns that one. */
    private int encodeKnown(BytesVector values, int from, int to, int[] ids, int shift) {
        byte[] data = values.data();
        long[] spans = values.spans();
        boolean[] nulls = values.nulls();
        int[] table = slots;
        long[] known = keys;
        for (int row = from; row < to; row++) {
            int start = BytesVector.startOf(spans[row]);
            int length = BytesVector.lengthOf(spans[row]);
            if (nulls != null && nulls[row]) {
                ids[row + shift] = 0;
                continue;
            }
            if (length >= KEY_BYTES || start > data.length - KEY_BYTES) {
                return row;
            }
            long first = firstWord(data, start, length);
            long second = word(data, start, length, 1);
            long third = word(data, start, length, 2);
            int slot = slotOf(first, second, third, table);
            int id = table[slot] - 1;
            while (id >= 0 && !hasKey(known, id, first, second, third)) {
                id = table[++slot & (table.length - 1)] - 1;
            }
            if (id < 0) {
                return row;
            }
            ids[row + shift] = id;
        }
        return to;
    }

    /** The same while every entry takes less than a word, as codes and flags do, so that one word is the whole key. */
    private int encodeKnownTiny(BytesVector values, int from, int to, int[] ids, int shift) {
        byte[] data = values.data();
        long[] spans = values.spans();
        boolean[] nulls = values.nulls();
        int[] table = slots;
        long[] known = keys;
        for (int row = from; row < to; row++) {
            int start = BytesVector.startOf(spans[row]);
            int length = BytesVector.lengthOf(spans[row]);
            if (nulls != null && nulls[row]) {
                ids[row + shift] = 0;
                continue;
            }
            if (length >= Long.BYTES || start > data.length - Long.BYTES) {
                return row;
            }
            long first = firstWord(data, start, length);
            int id = table[slotOf(first, 0, 0, table) & (table.length - 1)] - 1;
            if (id < 0 || known[KEY_WORDS * id] != first) {
                return row;
            }
            ids[row + shift] = id;
        }
        return to;
    }

    private int find(long first, long second, long third, byte[] data, long span) {
        int slot = slotOf(first, second, third, slots);
        for (int id = slots[slot] - 1; id >= 0; id = slots[slot] - 1) {
            if (hasKey(keys, id, first, second, third) && (first != -1 || holds(id, data, span))) {
                return id;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        int length = BytesVector.lengthOf(span);
        if (dictionary.size() == maxEntries || length > maxBytes - dictionary.usedBytes()) {
            return FULL;
        }
        int id = dictionary.add(data, BytesVector.startOf(span), length);
        longestEntry = Math.max(longestEntry, length);
        if (KEY_WORDS * id == keys.length) {
            keys = Arrays.copyOf(keys, 2 * keys.length);
        }
        keys[KEY_WORDS * id] = first;
        keys[KEY_WORDS * id + 1] = second;
        keys[KEY_WORDS * id + 2] = third;
        slots[slot] = id + 1;
        // A small table is kept very sparse, because each collision is a mispredicted branch.
        if (dictionary.size() * (slots.length < SPARSE_SLOTS ? 16 : 4) > slots.length) {
            rehash();
        }
        return id;
    }

    private static int slotOf(long first, long second, long third, int[] table) {
        long mixed = first * MIX + second * SECOND_MIX + third * THIRD_MIX;
        return (int) (((mixed ^ mixed >>> 32) * MIX) >>> Long.numberOfLeadingZeros(table.length - 1));
    }

    private static boolean hasKey(long[] keys, int id, long first, long second, long third) {
        int at = KEY_WORDS * id;
        return ((keys[at] ^ first) | (keys[at + 1] ^ second) | (keys[at + 2] ^ third)) == 0;
    }

    private boolean holds(int id, byte[] data, long span) {
        return ValueOrder.compareBytes(dictionary.data(), dictionary.spans()[id], data, span) == 0;
    }

    private void rehash() {
        slots = new int[slots.length * (slots.length < SPARSE_SLOTS ? 4 : 2)];
        for (int id = 0; id < dictionary.size(); id++) {
            int slot = slotOf(keys[KEY_WORDS * id], keys[KEY_WORDS * id + 1], keys[KEY_WORDS * id + 2], slots);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }

    /** A later word of a short value's key, with zeros after the value's end. */
    private static long word(byte[] data, int start, int length, int index) {
        return (long) WORDS.get(data, start + Long.BYTES * index - 1) & MASKS[KEY_WORDS * length + index];
    }

    private static long firstWord(byte[] data, int start, int length) {
        return ((long) WORDS.get(data, start) << Byte.SIZE & MASKS[KEY_WORDS * length]) | length;
    }

    private static long[] masks() {
        long[] masks = new long[KEY_WORDS * KEY_BYTES];
        for (int i = 0; i < masks.length; i++) {
            int bytes = 1 + i / KEY_WORDS - i % KEY_WORDS * Long.BYTES;
            masks[i] = bytes >= Long.BYTES ? -1 : (1L << (8 * Math.max(0, bytes))) - 1;
        }
        return masks;
    }

    /** Two words at a time, so that the multiplications overlap. */
    private static long hash(byte[] data, int start, int length) {
        int last = start + length - 2 * Long.BYTES;
        long even = length;
        long odd = 0;
        for (int at = start; at < last; at += 2 * Long.BYTES) {
            even = mix(even, data, at);
            odd = mix(odd, data, at + Long.BYTES);
        }
        return mix(even, data, last) + SECOND_MIX * mix(odd, data, last + Long.BYTES);
    }

    private static long mix(long hash, byte[] data, int at) {
        return Long.rotateLeft((hash ^ (long) WORDS.get(data, at)) * MIX, 29);
    }
}
