package io.tarn.internal.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Concatenates arrays: the function collect, and nested_update without a key. */
final class ArrayAccumulator implements Accumulator {
    private static final Object RETRACTED = new Object();

    private final boolean isDistinct;
    private final int limit;
    private final boolean isCollect;
    private final List<@Nullable Object> elements = new ArrayList<>();

    /** Where each value is among the first {@link #indexed} elements. Filled only when a search needs it. */
    private Map<@Nullable Object, ArrayDeque<Integer>> places = new HashMap<>();

    private int indexed;
    private int size;

    /** Whether the elements are a seed's, which may hold repeats or nulls that an addition leaves out. */
    private boolean isUnfiltered;

    /** Collect keeps nulls, and retracts one match of an element where nested_update retracts all. */
    ArrayAccumulator(boolean isDistinct, int limit, boolean isCollect) {
        this.isDistinct = isDistinct;
        this.limit = limit;
        this.isCollect = isCollect;
    }

    @Override
    public void seed(Object value) {
        elements.clear();
        elements.addAll((List<?>) value);
        places = new HashMap<>();
        indexed = 0;
        size = elements.size();
        isUnfiltered = size > 0;
    }

    @Override
    public boolean start(Object value) {
        seed(List.of());
        add(value);
        return true;
    }

    @Override
    public void add(Object value) {
        int room = limit - size;
        if (isUnfiltered && room > 0) {
            start(result());
        }
        for (Object element : (List<?>) value) {
            if (room > 0
                    && (isCollect || element != null)
                    && (!isDistinct || placesOf(element).isEmpty())) {
                elements.add(element);
                size++;
                room--;
            }
        }
    }

    @Override
    public void retract(Object value) {
        if (!isCollect) {
            remove(null);
        }
        ((List<?>) value).forEach(this::remove);
    }

    private void remove(@Nullable Object element) {
        ArrayDeque<Integer> matches = placesOf(element);
        for (int left = isCollect ? Math.min(1, matches.size()) : matches.size(); left > 0; left--) {
            elements.set(matches.remove(), RETRACTED);
            size--;
        }
    }

    private ArrayDeque<Integer> placesOf(@Nullable Object element) {
        for (; indexed < elements.size(); indexed++) {
            listed(elements.get(indexed)).add(indexed);
        }
        return listed(element);
    }

    private ArrayDeque<Integer> listed(@Nullable Object element) {
        return places.computeIfAbsent(Accumulator.identity(element), unused -> new ArrayDeque<>(1));
    }

    @Override
    public Object result() {
        return elements.stream().filter(element -> element != RETRACTED).toList();
    }
}
