package io.tarn.internal.engine;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.Layout;
import io.tarn.types.TypeKind;
import org.jspecify.annotations.Nullable;

/** How one column merges. */
record ColumnRule(Field column, Role role, AggregateFunction function, ColumnOptions options) {
    enum Role {
        /** Orders a sequence group, and advances with retractions too. */
        SEQUENCE,
        /** Follows its group's sequence, without a function of its own. */
        MEMBER,
        AGGREGATE,
        AGGREGATE_IGNORING_RETRACTIONS
    }

    /** What a step of its lane means to this column; never a late retraction. */
    Step meaningOf(Step step) {
        boolean aggregates = role == Role.AGGREGATE || role == Role.AGGREGATE_IGNORING_RETRACTIONS;
        return switch (step) {
            case SKIP, SEED, ADD -> step;
            case ADD_LATE -> aggregates ? step : Step.SKIP;
            case RETRACT ->
                role == Role.SEQUENCE ? Step.ADD : role == Role.AGGREGATE_IGNORING_RETRACTIONS ? Step.SKIP : step;
            case RETRACT_OLDEST -> role == Role.AGGREGATE || role == Role.MEMBER ? step : Step.SEED;
            case RETRACT_LATE -> role == Role.AGGREGATE ? Step.RETRACT : Step.SKIP;
        };
    }

    Option<Boolean> overflowOption() {
        return function == AggregateFunction.SUM ? ColumnOptions.SUM_FAILS : ColumnOptions.PRODUCT_FAILS;
    }

    Fold newFold() {
        Accumulator accumulator = newAccumulator();
        if (accumulator != null) {
            return new ObjectFold(this, accumulator);
        }
        if (!function.isArithmetic()) {
            return new PickFold(this);
        }
        return column.type().layout() == Layout.WIDE ? new WideSumFold(this) : new NumberFold(this);
    }

    /** Null if the function works on primitive values. */
    @Nullable
    Accumulator newAccumulator() {
        DataType type = column.type();
        return switch (function) {
            case PRODUCT -> type.kind() == TypeKind.DECIMAL ? new DecimalProduct(this) : null;
            case LISTAGG -> new TextAccumulator(options);
            case COLLECT -> new ArrayAccumulator(options.get(ColumnOptions.DISTINCT), Integer.MAX_VALUE, true);
            case MERGE_MAP, MERGE_MAP_WITH_KEYTIME -> new MapAccumulator(this);
            case NESTED_UPDATE, NESTED_PARTIAL_UPDATE -> NestedAccumulator.of(this);
            case RBM32, RBM64 -> UnionAccumulator.ofBitmaps(function);
            case HLL_SKETCH, THETA_SKETCH -> Sketches.accumulator(function);
            default -> null;
        };
    }

    /** Why a retraction fails, and the remedy. */
    String cannotRetract() {
        return function + " cannot retract a value. Set '" + options.keyOf(ColumnOptions.IGNORE_RETRACT)
                + "', or drop such rows with 'ignore-update-before' or 'ignore-delete'.";
    }

    TarnException overflow() {
        return TarnException.invalidData(
                "the " + function + " does not fit " + column.type().withNullable(true) + ". Widen the column.");
    }

    static TarnException divisionByZero() {
        return TarnException.invalidData("a product cannot retract 0. Use a DOUBLE column, or ignore retractions.");
    }
}
