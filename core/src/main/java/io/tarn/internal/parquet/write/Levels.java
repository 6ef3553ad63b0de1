package io.tarn.internal.parquet.write;

import io.tarn.data.ListVector;
import io.tarn.data.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The repetition and definition levels of a leaf's current page.
 *
 * <p>There is an entry for each row at first. Going down to the leaf, each optional vector raises the definition level
 * of the entries that are not null, and each list turns an entry into one for each of its elements.
 */
final class Levels {
    private final List<Leaf.Step> steps;
    private final int maxDefinition;
    private final int maxRepetition;
    private int[] definitions = {};
    private int[] repetitions = {};
    private int count;
    /** While every entry is a row with a value, none is stored. */
    private boolean stored;

    Levels(Leaf leaf) {
        steps = leaf.steps();
        int optional = 0;
        int repeated = 0;
        for (Leaf.Step step : steps) {
            optional += step.optional() ? 1 : 0;
            repeated += step.repeated() ? 1 : 0;
        }
        maxDefinition = optional + repeated;
        maxRepetition = repeated;
    }

    int count() {
        return count;
    }

    /**
     * Adds the entries of some rows.
     *
     * @param values how many of the leaf's slots in these rows are not null
     * @return whether the levels call for just that many values
     */
    boolean add(Vector column, int from, int to, int values) {
        if (!stored && maxRepetition == 0 && values == to - from) {
            count += values;
            return true;
        }
        int first = count;
        count += to - from;
        reserve();
        if (!stored) {
            Arrays.fill(definitions, 0, first, maxDefinition);
            stored = true;
        }
        boolean[] nulls = column.nulls();
        if (steps.size() == 1 && maxDefinition == 1 && nulls != null) {
            for (int i = 0; i < to - from; i++) {
                definitions[first + i] = nulls[from + i] ? 0 : 1;
            }
            return true;
        }
        descend(column, from, first);
        int defined = 0;
        for (int i = first; i < count; i++) {
            defined += isEqual(definitions[i], maxDefinition);
        }
        return defined == values;
    }

    private void reserve() {
        definitions = Scratch.grown(definitions, count);
        if (maxRepetition > 0) {
            repetitions = Scratch.grown(repetitions, count);
        }
    }

    private void descend(Vector column, int firstRow, int first) {
        Arrays.fill(definitions, first, count, 0);
        if (maxRepetition > 0) {
            Arrays.fill(repetitions, first, count, 0);
        }
        Vector vector = column;
        int slot = firstRow;
        int level = 0;
        int repetition = 0;
        // Entries below this level stand for an empty or null list, and have no slot in the vector.
        int slotLevel = 0;
        for (Leaf.Step step : steps) {
            if (step.optional()) {
                raise(first, level++, slotLevel, vector.nulls(), slot);
            }
            if (vector instanceof ListVector lists) {
                expand(first, slotLevel, ++level, ++repetition, lists.offsets(), slot);
                slotLevel = level;
                slot = lists.offsets()[slot];
            }
            vector = step.next(vector);
        }
    }

    private void raise(int first, int level, int slotLevel, boolean @Nullable [] nulls, int firstSlot) {
        int[] levels = definitions;
        if (nulls == null) {
            for (int i = first; i < count; i++) {
                levels[i] += isEqual(levels[i], level);
            }
            return;
        }
        int slot = firstSlot;
        for (int i = first; i < count; i++) {
            if (levels[i] >= slotLevel) {
                levels[i] += isEqual(levels[i], level) & (nulls[slot++] ? 0 : 1);
            }
        }
    }

    /** Fills in every entry as a later element and then corrects the first of each list, which needs no inner loop. */
    private void expand(int first, int slotLevel, int level, int repetition, int[] offsets, int firstSlot) {
        int parents = count - first;
        int[] saved = Scratch.get().ints(3 * parents);
        int slot = firstSlot;
        int end = first;
        for (int i = 0; i < parents; i++) {
            int definition = definitions[first + i];
            int length = definition >= slotLevel ? offsets[slot + 1] - offsets[slot++] : 0;
            saved[3 * i] = end;
            saved[3 * i + 1] = definition + (level - definition) * Math.min(1, length);
            saved[3 * i + 2] = repetitions[first + i];
            end += Math.max(1, length);
        }
        count = end;
        reserve();
        Arrays.fill(definitions, first, count, level);
        Arrays.fill(repetitions, first, count, repetition);
        for (int i = 0; i < parents; i++) {
            definitions[saved[3 * i]] = saved[3 * i + 1];
            repetitions[saved[3 * i]] = saved[3 * i + 2];
        }
    }

    /** 1 or 0, without a branch, for levels. */
    private static int isEqual(int a, int b) {
        return ((a ^ b) - 1) >>> 31;
    }

    /** Writes the levels as a page starts with them, and forgets them. */
    void drain(ByteSink out) {
        write(repetitions, maxRepetition, out);
        write(definitions, maxDefinition, out);
        count = 0;
        stored = false;
    }

    private void write(int[] levels, int max, ByteSink out) {
        if (max == 0) {
            return;
        }
        int start = out.size();
        out.putFixed(0, Integer.BYTES);
        if (stored) {
            HybridPacker.write(levels, 0, count, HybridPacker.widthOf(max), out);
        } else {
            HybridPacker.writeRepeat(max, count, HybridPacker.widthOf(max), out);
        }
        out.patchLength(start);
    }

    /** The memory that the entries take. */
    long usedBytes() {
        return stored ? (maxRepetition > 0 ? 8L : 4L) * count : 0;
    }

    long retainedBytes() {
        return 4L * (definitions.length + repetitions.length);
    }
}
