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
     * Whether the values to come will probably fit a dictionary. Among n draws from N equally likely values, about
     * n * n / 2N are repeats.
     */
    static boolean willPay(int values, int distinct, long maxEntries) {
        long repeats = values - distinct;
        return repeats > 1 && 5 * repeats * maxEntries >= 2L * values * values;
    }

    static void writeIds(int[] ids, int from, int to, int entries, ByteSink out) {
        int width = HybridPacker.widthOf(entries - 1);
        out.putByte(width);
        HybridPacker.write(ids, from, to, width, out);
    }
}
