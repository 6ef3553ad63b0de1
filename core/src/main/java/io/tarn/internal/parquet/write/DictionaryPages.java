package io.tarn.internal.parquet.write;

/** What the dictionaries of numbers and of bytes share: when one is worth having, and the layout of a page of ids. */
final class DictionaryPages {
    static final int MAX_ENTRIES = 1 << HybridPacker.MAX_WIDTH;

    private DictionaryPages() {}

    /** Whether the values so far already repeat enough. */
    static boolean pays(int values, int distinct) {
        return 2L * distinct <= values;
    }

    /**
     * Whether the values to come will probably fit a dictionary. Chao's estimate of how many were not seen yet rests on
     * those seen once and twice, so a few very common values do not mislead it.
     */
    static boolean willPay(int[] ids, int count, int distinct, long maxEntries) {
        int[] sightings = new int[distinct];
        for (int i = 0; i < count; i++) {
            sightings[ids[i]]++;
        }
        long once = 0;
        long twice = 0;
        for (int times : sightings) {
            once += times == 1 ? 1 : 0;
            twice += times == 2 ? 1 : 0;
        }
        return (twice > 0 || pays(count, distinct)) && distinct + once * once / Math.max(1, 2 * twice) <= maxEntries;
    }

    static void writeIds(int[] ids, int from, int to, int entries, ByteSink out) {
        int width = HybridPacker.widthOf(entries - 1);
        out.putByte(width);
        HybridPacker.write(ids, from, to, width, out);
    }
}
