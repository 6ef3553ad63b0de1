package io.tarn.internal.parquet.write;

import static java.util.Objects.requireNonNull;

import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Encodes booleans, integers and floating point, all held as longs so that each kernel exists once. The first page of a
 * chunk decides whether it gets a dictionary.
 */
final class NumberEncoder implements ValueEncoder {
    private static final int MIN_DICTIONARY_ENTRIES = 16;
    private static final int CHEAP_ID_BITS = 14;
    /** For fewer values a dictionary's own page costs more than it can save. */
    private static final int MIN_DICTIONARY_VALUES = 128;

    private static final int MIN_TELLING_VALUES = 1024;

    private final ScalarType type;
    private final int width;
    private final int maxEntries;
    private final boolean mayUseDeltas;
    private long[] values = {};
    private int count;

    private boolean lastPage;
    private boolean triesDictionary;
    private boolean chunkStarted;
    private boolean usesDictionary;
    private boolean usesDeltas;
    private @Nullable NumberDictionary dictionary;

    NumberEncoder(Leaf leaf, Settings settings) {
        this.type = leaf.type();
        this.width = leaf.width();
        this.maxEntries = Math.min(DictionaryPages.MAX_ENTRIES, settings.dictionaryBytes() / Long.BYTES);
        this.mayUseDeltas = settings.deltas() && !isBoolean() && !type.kind().isFloatingPoint();
        this.usesDeltas = mayUseDeltas;
        this.triesDictionary = maxEntries > 0 && !isBoolean();
    }

    private boolean isBoolean() {
        return type.kind() == TypeKind.BOOLEAN;
    }

    @Override
    public long sizeOf(Vector vector, int from, int to) {
        return (long) Long.BYTES * (to - from);
    }

    @Override
    public int add(Vector vector, int from, int to) {
        int length = to - from;
        values = Scratch.grown(values, count + length);
        if (vector instanceof LongVector longs) {
            System.arraycopy(longs.values(), from, values, count, length);
        } else {
            widen(((IntVector) vector).values(), from, length, values, count);
        }
        boolean[] nulls = vector.nulls();
        int added = nulls == null ? length : dropNulls(values, count, nulls, from, length);
        count += added;
        return added;
    }

    private static void widen(int[] source, int from, int length, long[] target, int at) {
        for (int i = 0; i < length; i++) {
            target[at + i] = source[from + i];
        }
    }

    private static int dropNulls(long[] values, int at, boolean[] nulls, int from, int length) {
        int kept = at;
        for (int i = 0; i < length; i++) {
            values[kept] = values[at + i];
            kept += nulls[from + i] ? 0 : 1;
        }
        return kept - at;
    }

    @Override
    public boolean settle(boolean last) {
        lastPage = last;
        return true;
    }

    @Override
    public Encoded encode(int from, int to, ByteSink out) {
        Bounds bounds = bounds();
        if (usesDictionary && writeIds(requireNonNull(dictionary), out)) {
            return new Encoded(Encoding.RLE_DICTIONARY, bounds);
        }
        usesDictionary = false;

        int start = out.size();
        Encoding encoding = writeValues(out);
        if (!chunkStarted && triesDictionary && count >= MIN_DICTIONARY_VALUES) {
            usesDictionary = replaceWithIds(out, start);
            triesDictionary = usesDictionary;
        }
        chunkStarted = true;
        return new Encoded(usesDictionary ? Encoding.RLE_DICTIONARY : encoding, bounds);
    }

    private boolean writeIds(NumberDictionary known, ByteSink out) {
        int[] ids = Scratch.get().ints(count);
        boolean fits = known.encode(values, count, ids, maxEntries);
        if (fits) {
            DictionaryPages.writeIds(ids, 0, count, known.size(), out);
        }
        return fits;
    }

    /** The trial ends as soon as ids would be about as wide as the values just written, so it is cheap where it fails. */
    private boolean replaceWithIds(ByteSink out, int start) {
        long bitsPerValue = 8L * (out.size() - start) / count;
        // Wide ids come from a dictionary that outgrows the cache, so they must save more.
        long idBits = Math.max(Math.min(bitsPerValue - 1, CHEAP_ID_BITS), bitsPerValue - 6);
        int worthwhile = 1 << Math.min(HybridPacker.MAX_WIDTH, Math.max(0, idBits));
        int limit = Math.min(
                lastPage ? Math.min(count / 2, maxEntries) : maxEntries, Math.max(MIN_DICTIONARY_ENTRIES, worthwhile));
        NumberDictionary trial = new NumberDictionary(count);
        int[] ids = Scratch.get().ints(count);
        if (!trial.encode(values, count, ids, limit)) {
            return false;
        }
        // Skewed values repeat often, yet their long tail would overflow the dictionary and cost more than deltas.
        boolean isSmallerAlready =
                (long) trial.size() * width * Byte.SIZE + (long) count * HybridPacker.widthOf(trial.size() - 1)
                        < bitsPerValue * count;
        boolean pays = DictionaryPages.pays(count, trial.size()) && isSmallerAlready;
        if (!pays && !DictionaryPages.willPay(ids, count, trial.size(), limit)) {
            return false;
        }
        dictionary = trial;
        out.resize(start);
        DictionaryPages.writeIds(ids, 0, count, trial.size(), out);
        return true;
    }

    private Encoding writeValues(ByteSink out) {
        if (isBoolean()) {
            writeBits(out);
            return Encoding.PLAIN;
        }
        if (usesDeltas) {
            int start = out.size();
            Scratch.get().deltas().write(values, count, 8 * width, out);
            if (out.size() - start < (long) count * width * 15 / 16) {
                return Encoding.DELTA_BINARY_PACKED;
            }
            out.resize(start);
            // A few values, such as the rest of a band, say nothing about the next page.
            usesDeltas = count < MIN_TELLING_VALUES;
        }
        writePlain(values, count, out);
        return Encoding.PLAIN;
    }

    private void writePlain(long[] numbers, int length, ByteSink out) {
        byte[] target = out.reserve((long) length * width);
        int start = out.size();
        for (int i = 0; i < length; i++) {
            ByteSink.WORDS.set(target, start + i * width, numbers[i]);
        }
        out.resize(start + length * width);
    }

    private void writeBits(ByteSink out) {
        for (int from = 0; from < count; from += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - from);
            long word = 0;
            for (int i = 0; i < length; i++) {
                word |= values[from + i] << i;
            }
            out.putFixed(word, (length + 7) / 8);
        }
    }

    private Bounds bounds() {
        // Flipping the magnitude of negative floating point makes its bits order as integers do.
        long flip = type.kind().isFloatingPoint() ? Long.MAX_VALUE >>> (Long.SIZE - 8 * width) : 0;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long key = values[i] ^ (values[i] >> 63 & flip);
            least = Math.min(least, key);
            greatest = Math.max(greatest, key);
        }
        least ^= least >> 63 & flip;
        greatest ^= greatest >> 63 & flip;
        // A NaN with its sign bit set has come out lowest.
        boolean leastIsNaN = flip != 0 && Bounds.ofNumbers(type, least, least).hasNaN();
        return Bounds.ofNumbers(type, least, leastIsNaN ? least : greatest);
    }

    @Override
    public void clear() {
        count = 0;
    }

    @Override
    public int finishDictionary(ByteSink out) {
        NumberDictionary finished = dictionary;
        dictionary = null;
        chunkStarted = false;
        usesDictionary = false;
        usesDeltas = mayUseDeltas;
        if (finished == null) {
            return 0;
        }
        writePlain(finished.entries(), finished.size(), out);
        return finished.size();
    }

    @Override
    public long dictionaryBytes() {
        return dictionary == null ? 0 : (long) Long.BYTES * dictionary.size();
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + (dictionary == null ? 0 : dictionary.retainedBytes());
    }
}
