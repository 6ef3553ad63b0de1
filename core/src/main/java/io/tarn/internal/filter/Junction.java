package io.tarn.internal.filter;

import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Filters joined by AND or by OR. */
record Junction(Kind kind, List<Filter> operands) implements Filter {
    enum Kind {
        AND,
        OR
    }

    static Filter of(Kind kind, List<Filter> operands) {
        List<Filter> flat = new ArrayList<>();
        for (Filter operand : operands) {
            flat.addAll(operand instanceof Junction inner && inner.kind == kind ? inner.operands : List.of(operand));
        }
        return flat.size() == 1 ? flat.get(0) : new Junction(kind, List.copyOf(flat));
    }

    @Override
    public List<Filter> conjuncts() {
        return kind == Kind.AND ? operands : List.of(this);
    }

    @Override
    public List<Field> columns() {
        Map<String, Field> columns = new LinkedHashMap<>();
        for (Filter operand : operands) {
            for (Field column : operand.columns()) {
                columns.putIfAbsent(column.name(), column);
            }
        }
        return List.copyOf(columns.values());
    }

    @Override
    public void test(Function<Field, Vector> columns, int rowCount, boolean[] matches) {
        Arrays.fill(matches, 0, rowCount, kind == Kind.AND);
        boolean[] partial = new boolean[rowCount];
        for (Filter operand : operands) {
            operand.test(columns, rowCount, partial);
            combine(matches, partial);
        }
    }

    @Override
    public boolean[] mayMatch(Zones zones) {
        boolean[] matches = new boolean[zones.count()];
        Arrays.fill(matches, kind == Kind.AND);
        for (Filter operand : operands) {
            combine(matches, operand.mayMatch(zones));
        }
        return matches;
    }

    private void combine(boolean[] matches, boolean[] partial) {
        if (kind == Kind.AND) {
            for (int i = 0; i < partial.length; i++) {
                matches[i] &= partial[i];
            }
        } else {
            for (int i = 0; i < partial.length; i++) {
                matches[i] |= partial[i];
            }
        }
    }

    @Override
    public Optional<Vector> listedValues(String column) {
        List<Vector> lists = operands.stream()
                .flatMap(operand -> operand.listedValues(column).stream())
                .toList();
        if (kind == Kind.AND) {
            return lists.stream().min(Comparator.comparingInt(Vector::size));
        }
        if (lists.isEmpty() || lists.size() < operands.size()) {
            return Optional.empty();
        }
        VectorBuilder union =
                VectorBuilder.of(RowType.of(columns()).select(List.of(column)).typeAt(0));
        lists.forEach(list -> union.append(list, 0, list.size()));
        return Optional.of(union.build());
    }
}
