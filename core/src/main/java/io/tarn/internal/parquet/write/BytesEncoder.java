package io.tarn.internal.parquet.write;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.DictionaryEncoder;
import io.tarn.data.Vector;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Encodes byte strings. A chunk starts with a trial of a dictionary, which may span several pages so that long values
 * get the chance to repeat. A column that fails the trial is not tried again in this file.
 */
final class BytesEncoder implements ValueEncoder {
    private static final int TRIAL_VALUES = 16 * 1024;

    private enum Mode {
        /** Values are held as ids, in pages that are small enough even if they end up flat. */
        TRIAL,
        /** The trial's values are still held as ids, but are to be written flat. */
        REJECTED,
        CODED,
        FLAT
    }

    private final Leaf leaf;
    private final int maxDictionaryBytes;
    private final FlatBytes flat;
    private @Nullable DictionaryEncoder encoder;
    private int[] ids = {};
    private int idCount;
    private boolean dictionaryFull;
    private Mode mode;
    private Mode firstMode;

    BytesEncoder(Leaf leaf, Settings settings) {
        this.leaf = leaf;
        this.maxDictionaryBytes = settings.dictionaryBytes();
        this.flat = new FlatBytes(leaf, settings);
        this.firstMode = maxDictionaryBytes > 0 ? Mode.TRIAL : Mode.FLAT;
        this.mode = firstMode;
    }

    boolean isFlat() {
        return mode == Mode.FLAT;
    }

    @Override
    public long sizeOf(Vector vector, int from, int to) {
        long size = (long) Integer.BYTES * (to - from);
        if (mode != Mode.CODED) {
            BytesVector strings = (BytesVector) vector;
            for (int i = from; i < to; i++) {
                size += BytesVector.lengthOf(strings.spanAt(i));
            }
        }
        return size;
    }

    @Override
    public int add(Vector vector, int from, int to) {
        if (mode == Mode.FLAT) {
            return flat.add((BytesVector) vector, from, to);
        }
        int length = to - from;
        ids = Scratch.grown(ids, idCount + length);
        if (!encoder().encode((BytesVector) vector, from, length, ids, idCount)) {
            dictionaryFull = true;
            return REFUSED;
        }
        boolean[] nulls = vector.nulls();
        int added = nulls == null ? length : dropNulls(nulls, from, length);
        idCount += added;
        return added;
    }

    private DictionaryEncoder encoder() {
        if (encoder == null) {
            encoder = new DictionaryEncoder(DictionaryPages.MAX_ENTRIES, maxDictionaryBytes);
        }
        return encoder;
    }

    private int dropNulls(boolean[] nulls, int from, int length) {
        int kept = idCount;
        for (int i = 0; i < length; i++) {
            ids[kept] = ids[idCount + i];
            kept += nulls[from + i] ? 0 : 1;
        }
        return kept - idCount;
    }

    @Override
    public boolean settle(boolean last) {
        if (mode != Mode.TRIAL || (idCount == 0 && !dictionaryFull)) {
            return true;
        }
        int distinct = encoder().dictionary().size();
        if (idCount > 0 && DictionaryPages.pays(idCount, distinct)) {
            mode = Mode.CODED;
        } else if (last || dictionaryFull) {
            mode = Mode.REJECTED;
        } else if (idCount >= TRIAL_VALUES) {
            long fitting = (long) distinct * maxDictionaryBytes / encoder().entryBytes();
            boolean promising =
                    DictionaryPages.willPay(ids, idCount, distinct, Math.min(DictionaryPages.MAX_ENTRIES, fitting));
            mode = promising ? Mode.CODED : Mode.REJECTED;
        }
        return mode != Mode.TRIAL;
    }

    @Override
    public Encoded encode(int from, int to, ByteSink out) {
        if (mode == Mode.CODED) {
            Dictionary dictionary = encoder().dictionary();
            DictionaryPages.writeIds(ids, from, to, dictionary.size(), out);
            return new Encoded(Encoding.RLE_DICTIONARY, boundsOf(dictionary, from, to));
        }
        if (mode == Mode.REJECTED) {
            flat.add(new BytesVector(idCount, encoder().dictionary(), ids, null), from, to);
        }
        return flat.drain(out);
    }

    private @Nullable Bounds boundsOf(Dictionary dictionary, int from, int to) {
        int[] seen = Scratch.get().ints(dictionary.size());
        Arrays.fill(seen, 0, dictionary.size(), 0);
        for (int i = from; i < to; i++) {
            seen[ids[i]] = 1;
        }
        long[] spans = Scratch.get().longs(dictionary.size());
        int count = 0;
        for (int id = 0; id < dictionary.size(); id++) {
            spans[count] = dictionary.spans()[id];
            count += seen[id];
        }
        return FlatBytes.boundsOf(leaf, dictionary.data(), spans, count);
    }

    @Override
    public void clear() {
        idCount = 0;
        if (mode == Mode.REJECTED) {
            encoder = null;
            ids = new int[0];
            firstMode = Mode.FLAT;
        }
        if (mode == Mode.REJECTED || dictionaryFull) {
            mode = Mode.FLAT;
        }
    }

    @Override
    public int finishDictionary(ByteSink out) {
        Dictionary dictionary = encoder == null ? null : encoder.dictionary();
        encoder = null;
        dictionaryFull = false;
        mode = firstMode;
        if (dictionary == null) {
            return 0;
        }
        FlatBytes.writePlain(leaf, dictionary.data(), dictionary.spans(), dictionary.size(), out);
        return dictionary.size();
    }

    @Override
    public long dictionaryBytes() {
        return encoder == null
                ? 0
                : encoder.entryBytes() + 8L * encoder.dictionary().size();
    }

    @Override
    public long retainedBytes() {
        return flat.retainedBytes() + 4L * ids.length + (encoder == null ? 0 : encoder.retainedBytes());
    }
}
