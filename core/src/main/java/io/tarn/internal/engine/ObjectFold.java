package io.tarn.internal.engine;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Accumulator} over the contested keys. Null inputs change nothing. */
final class ObjectFold implements Fold {
    private final ColumnRule rule;
    private final Accumulator accumulator;
    private final Picks picks;

    ObjectFold(ColumnRule rule, Accumulator accumulator) {
        this.rule = rule;
        this.accumulator = accumulator;
        picks = new Picks(rule.column().type());
    }

    @Override
    public Vector apply(Vector values, Contested contested, Lane lane) {
        picks.start(contested);
        for (int c = 0; c < contested.count; c++) {
            try {
                boolean holdsValue = false;
                for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
                    Step step = rule.meaningOf(lane.steps[i]);
                    if (step != Step.SKIP) {
                        holdsValue =
                                take(step, Values.get(rule.column().type(), values, contested.rows[i]), holdsValue);
                    }
                }
                picks.set(contested.keys[c], holdsValue ? accumulator.result() : null);
            } catch (TarnException e) {
                throw new Contested.Failure(contested.rows[contested.starts[c]], e);
            }
        }
        return picks.finish(values);
    }

    /** Returns whether the accumulator holds a value afterwards. */
    private boolean take(Step step, @Nullable Object value, boolean holdsValue) {
        boolean retracts = step == Step.RETRACT || step == Step.RETRACT_OLDEST;
        if (retracts && !rule.function().canRetract()) {
            throw TarnException.invalidData(rule.cannotRetract());
        }
        if (step == Step.ADD_LATE && rule.function() != AggregateFunction.COLLECT) {
            return addLate(value, holdsValue);
        }
        if (value == null) {
            if (holdsValue && !retracts && rule.function() == AggregateFunction.COLLECT) {
                // Even a null makes a seed distinct.
                accumulator.add(List.of());
            }
            return holdsValue && step != Step.SEED;
        }
        if (step == Step.SEED || step == Step.RETRACT_OLDEST) {
            accumulator.seed(value);
        } else if (!holdsValue) {
            return !retracts && accumulator.start(value);
        }
        if (retracts) {
            accumulator.retract(value);
        } else if (step != Step.SEED) {
            accumulator.add(value);
        }
        return true;
    }

    /** Adds the running value to the late one. Paimon does so for every function but collect. */
    private boolean addLate(@Nullable Object value, boolean holdsValue) {
        Object newer = holdsValue ? accumulator.result() : null;
        return take(Step.ADD, newer, take(Step.SEED, value, false));
    }
}
