package io.tarn.internal.parquet.read;

/** One leaf's levels for the rows of a batch. Arrays for levels that the leaf cannot have stay empty. */
final class Levels {
    byte[] definitions = Buffers.NO_BYTES;
    byte[] repetitions = Buffers.NO_BYTES;
    int count;
    /** How many entries have a value. */
    int valueCount;

    boolean repeats;

    static ReadFailure mismatch() {
        return ReadFailure.corrupt("the parts of a nested value do not agree");
    }

    /** 1 if {@code a >= b}, else 0, without a branch: levels are too irregular to predict. */
    static int atLeast(int a, int b) {
        return (b - 1 - a) >>> 31;
    }
}
