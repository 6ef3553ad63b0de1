package io.tarn.internal.parquet.write;

/** Writes levels and dictionary ids in Parquet's mix of repeated and bit-packed runs. */
final class HybridPacker {
    static final int MAX_WIDTH = 16;

    private static final int GROUP = 8;
    /** A repeat that saves fewer bits than this is not worth breaking a packed run for. */
    private static final int MIN_REPEAT_BITS = 64;

    private HybridPacker() {}

    /** The bits that numbers up to {@code max} take; at least 1. */
    static int widthOf(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max | 1);
    }

    static void write(int[] values, int from, int to, int width, ByteSink out) {
        int minRepeat = Math.max(GROUP, MIN_REPEAT_BITS / width / GROUP * GROUP);
        int packedFrom = from;
        int at = from;
        while (at + minRepeat <= to) {
            int repeatEnd = mayRepeat(values, at, minRepeat) ? endOfRepeat(values, at, to) : at;
            if (repeatEnd - at < minRepeat) {
                at += minRepeat;
                continue;
            }
            writePacked(values, packedFrom, at, width, out);
            writeRepeat(values[at], repeatEnd - at, width, out);
            at = repeatEnd;
            packedFrom = repeatEnd;
        }
        writePacked(values, packedFrom, to, width, out);
    }

    /** Probes without branching, so that random narrow values rarely mispredict. */
    private static boolean mayRepeat(int[] values, int at, int length) {
        int first = values[at];
        int half = at + (length >> 1);
        return ((first ^ values[at + 2])
                        | (first ^ values[half])
                        | (first ^ values[half + 2])
                        | (first ^ values[at + length - 1]))
                == 0;
    }

    private static int endOfRepeat(int[] values, int from, int to) {
        int end = from + 1;
        while (end < to && values[end] == values[from]) {
            end++;
        }
        return end;
    }

    static void writeRepeat(int value, int count, int width, ByteSink out) {
        out.putVarint((long) count << 1);
        out.putFixed(value, (width + 7) / 8);
    }

    private static void writePacked(int[] values, int from, int to, int width, ByteSink out) {
        if (from == to) {
            return;
        }
        int whole = (to - from) / GROUP;
        int rest = (to - from) % GROUP;
        out.putVarint((long) (whole + Integer.signum(rest)) << 1 | 1);
        packGroups(values, from, whole, width, out);
        if (rest > 0) {
            int[] padded = new int[GROUP];
            System.arraycopy(values, to - rest, padded, 0, rest);
            packGroups(padded, 0, 1, width, out);
        }
    }

    private static void packGroups(int[] values, int from, int groups, int width, ByteSink out) {
        byte[] target = out.reserve((long) groups * width);
        int position = out.size();
        int halfBits = 4 * width;
        for (int group = 0; group < groups; group++) {
            long low = packFour(values, from + group * GROUP, width);
            long high = packFour(values, from + group * GROUP + 4, width);
            // Java shifts by 64 as by 0, hence the two steps.
            ByteSink.WORDS.set(target, position, low | high << 1 << (halfBits - 1));
            if (width > 8) {
                ByteSink.WORDS.set(target, position + Long.BYTES, high >>> (Long.SIZE - halfBits));
            }
            position += width;
        }
        out.resize(position);
    }

    private static long packFour(int[] values, int at, int width) {
        long first = values[at] | (long) values[at + 1] << width;
        long second = values[at + 2] | (long) values[at + 3] << width;
        return first | second << (2 * width);
    }
}
