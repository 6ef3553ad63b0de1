package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides from the kinds and the sequence groups what each version does, once for all columns, and whether its key ends
 * deleted. Not thread-safe; reuses its memory.
 */
final class StepPlanner {
    private final MergeRules rules;
    private final boolean isPartial;
    private final Lane ungrouped = new Lane();
    private final Group[] groups;

    private static final class Group {
        final SequenceGroup declared;
        final SequenceOrder order;
        final Lane lane = new Lane();

        /** The row with the furthest sequence so far. */
        int furthest;

        Group(SequenceGroup declared, RowType input) {
            this.declared = declared;
            order = new SequenceOrder(input, declared.sequence(), EngineOptions.SortOrder.ASCENDING);
        }

        boolean isLate(int row) {
            return furthest != Contested.NO_ROW && order.compare(row, furthest) < 0;
        }

        void advance(int index, int row, Step onTime, Step late) {
            if (order.isAllNull(row)) {
                lane.set(index, Step.SKIP);
            } else if (isLate(row)) {
                lane.set(index, late);
            } else {
                furthest = row;
                if (onTime != Step.ADD) {
                    lane.set(index, onTime);
                }
            }
        }
    }

    StepPlanner(MergeRules rules, List<SequenceGroup> groups, RowType input) {
        this.rules = rules;
        this.isPartial = rules.kind() == EngineOptions.Kind.PARTIAL_UPDATE;
        this.groups = groups.stream().map(group -> new Group(group, input)).toArray(Group[]::new);
    }

    Lane laneOf(String column) {
        for (Group group : groups) {
            if (group.declared.holds(column)) {
                return group.lane;
            }
        }
        return ungrouped;
    }

    /** Fills the lanes, and returns each key's kind if the rows have kinds. */
    @Nullable
    IntVector plan(Batch rows, Contested contested) {
        ungrouped.reset(contested.rowCount());
        for (Group group : groups) {
            group.lane.reset(contested.rowCount());
            group.order.use(rows);
        }
        IntVector kinds = rows.kinds();
        if (kinds == null && groups.length == 0) {
            return null;
        }
        IntVector merged = kinds == null ? null : kinds.take(contested.newest, 0, contested.keyCount, null);
        for (int c = 0; c < contested.count; c++) {
            RowKind kind = planKey(contested, c, kinds);
            if (merged != null) {
                merged.values()[contested.keys[c]] = kind.code();
            }
        }
        return merged;
    }

    /** Whether the last plan starts a key's row afresh at one of the contested versions. */
    boolean startsRowAt(int index) {
        return ungrouped.steps[index] == Step.SEED;
    }

    private RowKind planKey(Contested contested, int c, @Nullable IntVector kinds) {
        for (Group group : groups) {
            group.furthest = Contested.NO_ROW;
        }
        boolean sawAddition = false;
        boolean removed = false;
        for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
            int row = contested.rows[i];
            int kind = kinds == null ? RowKind.INSERT.code() : kinds.get(row);
            boolean removes = kind == RowKind.DELETE.code() && decidesExistence(row);
            // A row that a group removed comes back only with an addition that is not late.
            removed = removes || (removed && groups.length > 0 && (RowKind.retracts(kind) || !decidesExistence(row)));
            if (!RowKind.retracts(kind)) {
                sawAddition = true;
                for (Group group : groups) {
                    group.advance(i, row, Step.ADD, Step.ADD_LATE);
                }
            } else if (removes) {
                seed(i, row);
            } else if (isPartial) {
                retractPartially(i, row, i == contested.starts[c]);
            } else {
                ungrouped.set(i, Step.RETRACT);
            }
        }
        return removed || (isPartial && !sawAddition) ? RowKind.DELETE : RowKind.INSERT;
    }

    private boolean decidesExistence(int row) {
        for (Group group : groups) {
            if (group.declared.removesRow() && !group.order.isAllNull(row) && !group.isLate(row)) {
                return true;
            }
        }
        return rules.removesOnDelete() && rules.groups().isEmpty();
    }

    private void seed(int index, int row) {
        ungrouped.set(index, Step.SEED);
        for (Group group : groups) {
            group.lane.set(index, Step.SEED);
            group.furthest = row;
        }
    }

    /** Paimon starts a key whose oldest version is a retraction from that version's values. */
    private void retractPartially(int index, int row, boolean isOldest) {
        if (!rules.ignoresDeletes() && !rules.takesRetractions()) {
            throw new Contested.Failure(row, TarnException.invalidData(MergeRules.REFUSES_RETRACTIONS));
        }
        Step unretracted = isOldest ? Step.SEED : Step.SKIP;
        ungrouped.set(index, unretracted);
        for (Group group : groups) {
            if (rules.ignoresDeletes() || group.order.isAllNull(row)) {
                group.lane.set(index, unretracted);
                group.furthest = isOldest ? row : group.furthest;
            } else {
                group.advance(index, row, isOldest ? Step.RETRACT_OLDEST : Step.RETRACT, Step.RETRACT_LATE);
            }
        }
    }
}
