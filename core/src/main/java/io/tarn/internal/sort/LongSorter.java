package io.tarn.internal.sort;

import java.util.Arrays;

/** Sorts non-negative longs: by merging where they already lie in a few ascending runs, and else by radix. */
final class LongSorter {
    private static final int MAX_DIGIT_BITS = 11;
    private static final int MIN_RADIX_COUNT = 192;
    private static final int MAX_RUNS = 64;

    private final int[] runEnds = new int[MAX_RUNS + 1];
    private int[] counts = {};

    /** Sorts a range whose values differ in {@code keyBits} bits above {@code lowBits} bits that ascend already. */
    void sort(long[] values, long[] scratch, int from, int to, int lowBits, int keyBits) {
        if (to - from < MIN_RADIX_COUNT) {
            Arrays.sort(values, from, to);
            return;
        }
        int passes = (keyBits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
        int runs = findRuns(values, from, to, Math.min(MAX_RUNS, 1 << Math.max(0, passes - 1)));
        long[] sorted = runs > 0
                ? merge(values, scratch, from, runs)
                : radix(values, scratch, from, to, lowBits, keyBits, passes);
        if (sorted != values) {
            System.arraycopy(sorted, from, values, from, to - from);
        }
    }

    /** The number of ascending runs, or 0 if there are more than {@code limit}. */
    private int findRuns(long[] values, int from, int to, int limit) {
        int runs = 0;
        for (int i = from + 1; i < to; i++) {
            if (values[i] < values[i - 1]) {
                runEnds[runs++] = i;
                if (runs == limit) {
                    return 0;
                }
            }
        }
        runEnds[runs] = to;
        return runs + 1;
    }

    private long[] merge(long[] values, long[] scratch, int from, int runCount) {
        long[] source = values;
        long[] target = scratch;
        for (int runs = runCount; runs > 1; runs = (runs + 1) / 2) {
            int start = from;
            for (int run = 0; run < runs; run += 2) {
                int end = runEnds[Math.min(run + 1, runs - 1)];
                mergePair(source, start, runEnds[run], end, target);
                runEnds[run / 2] = end;
                start = end;
            }
            long[] merged = target;
            target = source;
            source = merged;
        }
        return source;
    }

    private static void mergePair(long[] source, int from, int middle, int to, long[] target) {
        int left = from;
        int right = middle;
        int out = from;
        while (left < middle && right < to) {
            long difference = source[right] - source[left];
            long rightFirst = difference >> 63;
            target[out++] = source[left] + (difference & rightFirst);
            right -= (int) rightFirst;
            left += 1 + (int) rightFirst;
        }
        System.arraycopy(source, left, target, out, middle - left);
        System.arraycopy(source, right, target, out + middle - left, to - right);
    }

    private long[] radix(long[] values, long[] scratch, int from, int to, int lowBits, int keyBits, int passes) {
        if (counts.length == 0) {
            counts = new int[1 << MAX_DIGIT_BITS];
        }
        int digitBits = (keyBits + passes - 1) / passes;
        long[] source = values;
        long[] target = scratch;
        for (int pass = 0; pass < passes; pass++) {
            scatter(source, target, from, to, lowBits + pass * digitBits, (1 << digitBits) - 1);
            long[] scattered = target;
            target = source;
            source = scattered;
        }
        return source;
    }

    private void scatter(long[] source, long[] target, int from, int to, int shift, int mask) {
        int[] starts = counts;
        Arrays.fill(starts, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            starts[(int) (source[i] >>> shift) & mask]++;
        }
        int start = from;
        for (int digit = 0; digit <= mask; digit++) {
            int count = starts[digit];
            starts[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            long value = source[i];
            target[starts[(int) (value >>> shift) & mask]++] = value;
        }
    }
}
