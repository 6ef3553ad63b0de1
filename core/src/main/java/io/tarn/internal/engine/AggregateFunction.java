package io.tarn.internal.engine;

import io.tarn.error.Suggestions;
import io.tarn.internal.options.Option;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that merge one column's values. */
enum AggregateFunction {
    SUM,
    PRODUCT,
    MIN,
    MAX,
    BOOL_AND,
    BOOL_OR,
    LAST_VALUE,
    LAST_NON_NULL_VALUE,
    FIRST_VALUE,
    FIRST_NON_NULL_VALUE,
    LISTAGG,
    COLLECT,
    MERGE_MAP,
    MERGE_MAP_WITH_KEYTIME,
    NESTED_UPDATE,
    NESTED_PARTIAL_UPDATE,
    RBM32,
    RBM64,
    HLL_SKETCH,
    THETA_SKETCH;

    /** Letter case counts, as it does to Paimon. */
    static AggregateFunction named(String name, String optionKey) {
        if (name.equals("first_not_null_value")) {
            return FIRST_NON_NULL_VALUE;
        }
        List<String> names =
                Stream.of(values()).map(AggregateFunction::toString).toList();
        if (!names.contains(name)) {
            throw Option.refusal(
                    optionKey, "names '" + name + "', which is no aggregate function." + Suggestions.hint(name, names));
        }
        return values()[names.indexOf(name)];
    }

    boolean isArithmetic() {
        return this == SUM || this == PRODUCT;
    }

    boolean canRetract() {
        return switch (this) {
            case SUM, PRODUCT, LAST_VALUE, LAST_NON_NULL_VALUE, COLLECT, MERGE_MAP, NESTED_UPDATE -> true;
            default -> false;
        };
    }

    /** Null if this function takes the type, and otherwise what it takes. */
    @Nullable
    String needsInsteadOf(DataType type) {
        TypeKind kind = type.kind();
        return switch (this) {
            case SUM, PRODUCT -> kind.isNumber() ? null : "a number";
            case MIN, MAX -> type instanceof ScalarType ? null : "a type that is not nested";
            case BOOL_AND, BOOL_OR -> kind == TypeKind.BOOLEAN ? null : "BOOLEAN";
            case LAST_VALUE, LAST_NON_NULL_VALUE, FIRST_VALUE, FIRST_NON_NULL_VALUE -> null;
            case LISTAGG -> kind == TypeKind.VARCHAR ? null : "STRING";
            case COLLECT -> kind == TypeKind.ARRAY ? null : "an ARRAY";
            case MERGE_MAP -> kind == TypeKind.MAP ? null : "a MAP";
            case MERGE_MAP_WITH_KEYTIME ->
                type instanceof MapType map && map.value() instanceof RowType row && row.size() >= 2
                        ? null
                        : "a MAP whose values are ROWs of two or more members";
            case NESTED_UPDATE, NESTED_PARTIAL_UPDATE ->
                type instanceof ArrayType array && array.element() instanceof RowType ? null : "an ARRAY of ROWs";
            case RBM32, RBM64, HLL_SKETCH, THETA_SKETCH -> kind == TypeKind.VARBINARY ? null : "BYTES";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
