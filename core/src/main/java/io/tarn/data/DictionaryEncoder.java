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
    private static final int MIN_ROWS_TO_TRANSLATE = 32;

    private final int maxEntries;
    private final int maxBytes;
    private final Dictionary dictionary = new Dictionary(0, new byte[0], new long[0]);
    /** For each dictionary seen in the input: its ids as ours, plus one; 0 where not yet known. */
    private final Map<Dictionary, int[]> translations = new WeakHashMap<>();
    /** Open addressing; a slot holds an id plus one. */
    private int[] slots = new int[32];
    /** By id. Under 8 bytes a fingerprint is the value itself with its length, so no bytes need comparing. */
    private long[] fingerprints = new long[8];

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
        return dictionary.data().length + 4L * slots.length + 16L * fingerprints.length;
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
        byte[] data = values.data();
        boolean[] nulls = values.nulls();
        for (int i = 0; i < count; i++) {
            int id = nulls != null && nulls[from + i] ? 0 : idOf(data, values.spanAt(from + i));
            if (id == FULL) {
                return false;
            }
            ids[at + i] = id;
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
        long fingerprint = length < Long.BYTES ? pack(data, start, length) : hash(data, start, length);
        int slot = slotOf(fingerprint);
        for (int id = slots[slot] - 1; id >= 0; id = slots[slot] - 1) {
            if (fingerprints[id] == fingerprint && (length < Long.BYTES || holds(id, data, start, length))) {
                return id;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return insert(slot, fingerprint, data, start, length);
    }

    private int slotOf(long fingerprint) {
        return (int) ((fingerprint * MIX) >>> Long.numberOfLeadingZeros(slots.length - 1));
    }

    private boolean holds(int id, byte[] data, int start, int length) {
        long span = dictionary.spans()[id];
        int entry = BytesVector.startOf(span);
        return Arrays.equals(dictionary.data(), entry, entry + BytesVector.lengthOf(span), data, start, start + length);
    }

    private int insert(int slot, long fingerprint, byte[] data, int start, int length) {
        if (dictionary.size() == maxEntries || length > maxBytes - dictionary.usedBytes()) {
            return FULL;
        }
        int id = dictionary.add(data, start, length);
        if (id == fingerprints.length) {
            fingerprints = Arrays.copyOf(fingerprints, id * 2);
        }
        fingerprints[id] = fingerprint;
        slots[slot] = id + 1;
        if (dictionary.size() * 4 > slots.length) {
            rehash();
        }
        return id;
    }

    private void rehash() {
        slots = new int[slots.length * 2];
        for (int id = 0; id < dictionary.size(); id++) {
            int slot = slotOf(fingerprints[id]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }

    private static long pack(byte[] data, int start, int length) {
        long word = 0;
        if (start <= data.length - Long.BYTES) {
            word = (long) WORDS.get(data, start) & ((1L << (8 * length)) - 1);
        } else {
            for (int i = 0; i < length; i++) {
                word |= (data[start + i] & 0xFFL) << (8 * i);
            }
        }
        return word | ((long) length << 56);
    }

    /** Always negative, so that it equals no packed value. */
    private static long hash(byte[] data, int start, int length) {
        int last = start + length - Long.BYTES;
        long hash = length;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ (long) WORDS.get(data, at)) * MIX, 29);
        }
        hash = (hash ^ (long) WORDS.get(data, last)) * MIX;
        return (hash ^ (hash >>> 32)) | Long.MIN_VALUE;
    }
}
