package io.tarn.internal.engine;

import static io.tarn.internal.engine.Contested.NO_ROW;

import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.types.TypeKind;

/** The functions whose result is one of their inputs. They work on row numbers, so one loop serves every type. */
final class PickFold implements Fold {
    private final ColumnRule rule;
    private final AggregateFunction function;
    private final TypeKind kind;
    private final Picks picks;

    /** Whether the current key has met its first value. */
    private boolean hasFirst;

    PickFold(ColumnRule rule) {
        this.rule = rule;
        function = rule.function();
        kind = rule.column().type().kind();
        picks = new Picks(rule.column().type());
    }

    @Override
    public Vector apply(Vector values, Contested contested, Lane lane) {
        picks.start(contested);
        boolean skipsNulls = function == AggregateFunction.LAST_NON_NULL_VALUE;
        if (!lane.onlyAdds || (!skipsNulls && function != AggregateFunction.LAST_VALUE)) {
            for (int c = 0; c < contested.count; c++) {
                picks.pick(contested.keys[c], fold(values, contested, c, lane.steps), values);
            }
        } else if (skipsNulls && values.nulls() != null) {
            pickLastNonNull(values, values.nulls(), contested);
        }
        return picks.finish(values);
    }

    /** The whole of a plain partial update, so it has a loop of its own. */
    private void pickLastNonNull(Vector values, boolean[] nulls, Contested contested) {
        int[] rows = contested.rows;
        for (int c = 0; c < contested.count; c++) {
            int held = rows[contested.starts[c]];
            for (int i = contested.starts[c] + 1; i < contested.starts[c + 1]; i++) {
                int row = rows[i];
                // Arithmetic, since a branch on nulls would be unpredictable.
                held = row + (held - row) * (nulls[row] ? 1 : 0);
            }
            picks.pick(contested.keys[c], held, values);
        }
    }

    private int fold(Vector values, Contested contested, int c, Step[] steps) {
        int held = NO_ROW;
        hasFirst = false;
        for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
            int row = values.isNull(contested.rows[i]) ? NO_ROW : contested.rows[i];
            held = switch (rule.meaningOf(steps[i])) {
                case SKIP -> held;
                case SEED -> row;
                case ADD -> combine(values, held, row);
                case ADD_LATE -> combine(values, row, held);
                case RETRACT, RETRACT_LATE, RETRACT_OLDEST -> {
                    if (!function.canRetract()) {
                        throw new Contested.Failure(contested.rows[i], TarnException.invalidData(rule.cannotRetract()));
                    }
                    yield row == NO_ROW && function == AggregateFunction.LAST_NON_NULL_VALUE ? held : NO_ROW;
                }
            };
        }
        return held;
    }

    private int combine(Vector values, int older, int newer) {
        return switch (function) {
            case LAST_VALUE -> newer;
            case LAST_NON_NULL_VALUE -> newer == NO_ROW ? older : newer;
            case FIRST_VALUE, FIRST_NON_NULL_VALUE -> {
                if (hasFirst || (newer == NO_ROW && function == AggregateFunction.FIRST_NON_NULL_VALUE)) {
                    yield older;
                }
                hasFirst = true;
                yield newer;
            }
            default -> {
                if (older == NO_ROW || newer == NO_ROW) {
                    yield Math.max(older, newer);
                }
                boolean wantsLeast = function == AggregateFunction.MIN || function == AggregateFunction.BOOL_AND;
                yield (ValueOrder.compare(kind, values, older, values, newer) < 0) == wantsLeast ? older : newer;
            }
        };
    }
}
