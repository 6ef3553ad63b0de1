package io.tarn.internal.parquet.read;

import org.jspecify.annotations.Nullable;

/** Which slots of a field are null in the current batch, as the levels of a leaf below it say. */
final class Slots {
    private final FileField field;
    private int count;
    private boolean hasNulls;
    private boolean[] nulls = Buffers.NO_FLAGS;
    /** The definition level of each slot, if there are nulls. */
    private byte[] definitions = Buffers.NO_BYTES;

    private byte[] compacted = Buffers.NO_BYTES;

    Slots(FileField field) {
        this.field = field;
    }

    int count() {
        return count;
    }

    boolean @Nullable [] nulls() {
        return hasNulls ? nulls : null;
    }

    void findNone(int slotCount) {
        count = slotCount;
        hasNulls = false;
    }

    /** Finds the nulls among the slots that the field's parent has for it. */
    void find(Levels levels, int slotCount) {
        locate(levels, slotCount);
        find(definitions, slotCount);
    }

    /** Finds the nulls from the definition level of each slot. */
    void find(byte[] slotDefinitions, int slotCount) {
        boolean[] flags = Buffers.fit(nulls, slotCount);
        int definedLevel = field.definedLevel();
        int any = 0;
        for (int i = 0; i < slotCount; i++) {
            int isNull = (slotDefinitions[i] - definedLevel) >>> 31;
            flags[i] = isNull != 0;
            any |= isNull;
        }
        nulls = flags;
        count = slotCount;
        hasNulls = any != 0;
    }

    /** For a leaf that has nulls, which {@code spread} marks in the same pass as it moves the values. */
    void locate(Levels levels, int slotCount) {
        count = slotCount;
        definitions = levels.repeats ? compact(levels) : levels.definitions;
        nulls = Buffers.fit(nulls, slotCount);
        hasNulls = true;
    }

    /** Leaves out the entries that belong to an empty list above the field, or to a list below it. */
    private byte[] compact(Levels levels) {
        compacted = Buffers.fit(compacted, levels.count);
        byte[] out = compacted;
        byte[] defined = levels.definitions;
        byte[] repeated = levels.repetitions;
        int slotLevel = field.slotLevel();
        int repetitionLevel = field.repetitionLevel();
        int found = 0;
        for (int i = 0; i < levels.count; i++) {
            byte level = defined[i];
            out[found] = level;
            found += Levels.atLeast(level, slotLevel) & Levels.atLeast(repetitionLevel, repeated[i]);
        }
        if (found != count) {
            throw Levels.mismatch();
        }
        return out;
    }

    /** Moves a leaf's values from the start of an array to their slots, from the back, and zeroes the others. */
    int[] spread(int[] values, int valueCount) {
        int[] out = Buffers.fit(values, count);
        byte[] levels = definitions;
        boolean[] flags = nulls;
        int definedLevel = field.definedLevel();
        for (int slot = hasNulls ? count - 1 : -1, left = valueCount; slot >= 0; slot--) {
            int present = (definedLevel - 1 - levels[slot]) >> 31;
            left += present;
            out[slot] = out[left] & present;
            flags[slot] = present == 0;
        }
        return out;
    }

    long[] spread(long[] values, int valueCount) {
        long[] out = Buffers.fit(values, count);
        byte[] levels = definitions;
        boolean[] flags = nulls;
        int definedLevel = field.definedLevel();
        for (int slot = hasNulls ? count - 1 : -1, left = valueCount; slot >= 0; slot--) {
            int present = (definedLevel - 1 - levels[slot]) >> 31;
            left += present;
            out[slot] = out[left] & present;
            flags[slot] = present == 0;
        }
        return out;
    }
}
