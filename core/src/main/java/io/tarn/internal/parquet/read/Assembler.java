package io.tarn.internal.parquet.read;

import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the vector of one field from what the leaves below it have collected. */
sealed interface Assembler {
    /** The vector for the slots that the field's parent has for it. It is valid until the leaves read on. */
    Vector assemble(int slotCount);

    /** A field that the file lacks. */
    final class Missing implements Assembler {
        private final DataType type;
        private @Nullable Vector nulls;

        Missing(DataType type) {
            this.type = type;
        }

        @Override
        public Vector assemble(int slotCount) {
            if (nulls == null || nulls.size() != slotCount) {
                nulls = Vector.ofNulls(type, slotCount);
            }
            return nulls;
        }
    }

    final class Primitive implements Assembler {
        private final LeafReader leaf;
        private final Conversion conversion;
        private final Slots slots;

        Primitive(LeafReader leaf, Conversion conversion) {
            this.leaf = leaf;
            this.conversion = conversion;
            this.slots = new Slots(leaf.field);
        }

        @Override
        public Vector assemble(int slotCount) {
            if (leaf.levels.valueCount == slotCount) {
                slots.findNone(slotCount);
            } else {
                slots.locate(leaf.levels, slotCount);
            }
            return conversion.apply(leaf.values.finish(slots));
        }

        Vector dictionary() {
            return conversion.apply(leaf.dictionary());
        }
    }

    final class Group implements Assembler {
        private final FileField field;
        private final RowType type;
        private final List<Assembler> members;
        private final Levels levels;
        private final Slots slots;

        Group(FileField field, RowType type, List<Assembler> members, Levels levels) {
            this.field = field;
            this.type = type;
            this.members = members;
            this.levels = levels;
            this.slots = new Slots(field);
        }

        @Override
        public Vector assemble(int slotCount) {
            if (field.definedLevel() == field.slotLevel() || levels.valueCount == levels.count) {
                slots.findNone(slotCount);
            } else {
                slots.find(levels, slotCount);
            }
            Vector[] vectors = new Vector[type.size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = checkNulls(members.get(i).assemble(slotCount), type.typeAt(i), slots.nulls());
            }
            return new RowVector(slotCount, List.of(vectors), slots.nulls());
        }
    }

    /** A list or a map. */
    final class Repeated implements Assembler {
        private final FileField field;
        private final DataType elementType;
        private final Assembler elements;
        private final Levels levels;
        private final Slots slots;
        private int[] offsets = Buffers.NO_INTS;
        private byte[] definitions = Buffers.NO_BYTES;

        Repeated(FileField field, DataType elementType, Assembler elements, Levels levels) {
            this.field = field;
            this.elementType = elementType;
            this.elements = elements;
            this.levels = levels;
            this.slots = new Slots(field);
        }

        @Override
        public Vector assemble(int slotCount) {
            offsets = Buffers.fit(offsets, levels.count);
            definitions = Buffers.fit(definitions, levels.count);
            if (findOffsets() != slotCount || offsets[0] != 0) {
                throw Levels.mismatch();
            }
            if (field.definedLevel() == field.slotLevel() || levels.valueCount == levels.count) {
                slots.findNone(slotCount);
            } else {
                slots.find(definitions, slotCount);
            }
            Vector vector = checkNulls(elements.assemble(offsets[slotCount]), elementType, null);
            return new ListVector(slotCount, offsets, vector, slots.nulls());
        }

        /** Writes each entry to the next slot, and moves on only if it is one. Returns the number of slots. */
        private int findOffsets() {
            byte[] defined = levels.definitions;
            byte[] repeated = levels.repetitions;
            int[] starts = offsets;
            byte[] slotDefinitions = definitions;
            int slotLevel = field.slotLevel();
            int elementLevel = field.definedLevel() + 1;
            int depth = field.repetitionLevel();
            int slot = 0;
            int element = 0;
            for (int i = 0, count = levels.count; i < count; i++) {
                byte level = defined[i];
                int repetition = repeated[i];
                starts[slot] = element;
                slotDefinitions[slot] = level;
                slot += Levels.atLeast(level, slotLevel) & Levels.atLeast(depth, repetition);
                element += Levels.atLeast(level, elementLevel) & Levels.atLeast(depth + 1, repetition);
            }
            starts[slot] = element;
            return slot;
        }
    }

    /** Refuses a null in a NOT NULL field, except where the row around it is null. */
    static Vector checkNulls(Vector vector, DataType type, boolean @Nullable [] parentNulls) {
        boolean[] nulls = vector.nulls();
        if (nulls == null || type.nullable()) {
            return vector;
        }
        boolean hasOwnNull = false;
        for (int i = 0; i < vector.size(); i++) {
            hasOwnNull |= nulls[i] && (parentNulls == null || !parentNulls[i]);
        }
        if (hasOwnNull) {
            throw ReadFailure.invalidData("it has a null where " + type + " is required. Read it as nullable");
        }
        return vector;
    }
}
