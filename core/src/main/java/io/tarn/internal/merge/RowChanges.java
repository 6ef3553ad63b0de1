package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.types.RowType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects how keys changed, and spells that as rows: +I, -U then +U, or -D. Not thread-safe; reuses its memory. */
public final class RowChanges {
    /** In place of a row: the key is absent on that side. */
    public static final int ABSENT = -1;

    private final BatchBuilder bothSides;
    private int[] kinds = new int[Batch.DEFAULT_ROWS];
    private int[] oldRows = new int[Batch.DEFAULT_ROWS];
    private int[] newRows = new int[Batch.DEFAULT_ROWS];
    private int oldCount;
    private int newCount;
    private @Nullable Batch oldReuse;
    private @Nullable Batch newReuse;
    private @Nullable Batch reuse;

    public RowChanges(RowType type) {
        bothSides = new BatchBuilder(type);
    }

    /** Notes a key's rows in the batches that {@link #take} will get. */
    public void add(int oldRow, int newRow) {
        if (oldRow != ABSENT) {
            addOld(oldRow, newRow != ABSENT);
        }
        if (newRow != ABSENT) {
            addNew(newRow, oldRow != ABSENT);
        }
    }

    /** Notes only the old row of a change. */
    public void addOld(int row, boolean isUpdate) {
        addKind(isUpdate ? RowKind.UPDATE_BEFORE : RowKind.DELETE);
        oldRows[oldCount++] = row;
    }

    /** Notes only the new row of a change. */
    public void addNew(int row, boolean isUpdate) {
        addKind(isUpdate ? RowKind.UPDATE_AFTER : RowKind.INSERT);
        newRows[newCount++] = row;
    }

    private void addKind(RowKind kind) {
        if (oldCount + newCount == kinds.length) {
            kinds = Arrays.copyOf(kinds, 2 * kinds.length);
            oldRows = Arrays.copyOf(oldRows, kinds.length);
            newRows = Arrays.copyOf(newRows, kinds.length);
        }
        kinds[oldCount + newCount] = kind.code();
    }

    /** The changes since the last call, in their order. They are valid until the next {@link #add}. */
    public Batch take(Batch before, Batch after) {
        oldReuse = before.take(oldRows, 0, oldCount, oldReuse);
        newReuse = after.take(newRows, 0, newCount, newReuse);
        bothSides.clear();
        bothSides.append(oldReuse, 0, oldCount);
        bothSides.append(newReuse, 0, newCount);
        int count = oldCount + newCount;
        int[] positions = new int[count];
        int nextOld = 0;
        int nextNew = oldCount;
        for (int i = 0; i < count; i++) {
            positions[i] = RowKind.retracts(kinds[i]) ? nextOld++ : nextNew++;
        }
        oldCount = 0;
        newCount = 0;
        reuse = bothSides.build().take(positions, 0, count, reuse);
        return new Batch(reuse.type(), count, reuse.columns(), new IntVector(count, kinds, null));
    }
}
