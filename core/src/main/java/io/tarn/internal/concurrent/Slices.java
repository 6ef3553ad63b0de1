package io.tarn.internal.concurrent;

import java.util.ArrayList;
import java.util.List;

/** Cuts work into pieces that each fit one request or task. */
public final class Slices {
    private Slices() {}

    /** Views of the items in order, each of so many but the last. */
    public static <T> List<List<T>> of(List<T> items, int size) {
        List<List<T>> slices = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            slices.add(items.subList(from, Math.min(items.size(), from + size)));
        }
        return slices;
    }
}
