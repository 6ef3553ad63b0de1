package io.tarn.internal.policy;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Retyping;
import io.tarn.internal.filter.Filter;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What one caller may see of a table. Conditions and masks both read the stored values.
 *
 * @param columns the table's columns as the catalog has them now, which is what the names mean
 * @param text the catalog's own spelling, by which a change is noticed
 */
public record RowPolicy(RowType columns, List<RowCondition> conditions, Map<String, Transform> masks, String text) {
    public static final RowPolicy NONE = new RowPolicy(RowType.of(), List.of(), Map.of(), "");

    public boolean isEmpty() {
        return conditions.isEmpty() && masks.isEmpty();
    }

    /** Refuses what cannot be done under any filter or mask. */
    public void refuseUnlessEmpty(String action) {
        if (!isEmpty()) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    "Cannot " + action
                            + ": a row filter or column mask applies to you. Ask someone who may see the whole table.");
        }
    }

    /** This policy for the columns of another schema. It refuses one in which a name that matters means something else. */
    public RowPolicy over(RowType seen) {
        Map<String, Transform> present = new LinkedHashMap<>(masks);
        present.keySet()
                .removeIf(name -> seen.find(name) < 0
                        && seen.findId(columns.field(columns.indexOf(name)).id()) < 0);
        Set<String> named = new LinkedHashSet<>(present.keySet());
        present.values().forEach(mask -> named.addAll(mask.columns()));
        conditions.forEach(condition -> named.addAll(condition.columns()));
        for (Field column : columns.select(List.copyOf(named)).fields()) {
            int index = seen.find(column.name());
            if (index < 0
                    || seen.field(index).id() != column.id()
                    || !Retyping.isSame(seen.typeAt(index), column.type())) {
                throw new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        "A policy names the column '" + column.name()
                                + "', which is different in the schema being read. Load the table again, and read its latest snapshot.");
            }
        }
        return new RowPolicy(columns, conditions, present, text);
    }

    /** The stored columns that decide which rows appear, and what they show in some columns. */
    public List<String> inputs(Collection<String> shown) {
        Set<String> inputs = new LinkedHashSet<>();
        shown.forEach(
                name -> inputs.addAll(masks.containsKey(name) ? masks.get(name).columns() : Set.of(name)));
        conditions.forEach(condition -> inputs.addAll(condition.columns()));
        return List.copyOf(inputs);
    }

    /** What may be tested on stored values to skip rows early: the plain conditions, and a user's filter on unmasked columns. */
    public Filter pushable(Filter user, RowType stored) {
        if (isEmpty()) {
            return user;
        }
        List<Filter> parts = new ArrayList<>();
        parts.add(user.on(
                stored.names().stream().filter(name -> !masks.containsKey(name)).toList()));
        conditions.stream()
                .filter(condition -> condition.computed().isEmpty())
                .forEach(condition -> parts.add(Filter.bind(condition.predicate(), stored)));
        return Filter.and(parts);
    }

    /** Reads the visible rows, masked, from a source of stored rows that is opened with the columns it must give. */
    public BatchReader read(RowType shown, RowType stored, Function<RowType, BatchReader> open) {
        RowType input = stored.select(inputs(shown.names()));
        Function<Batch, int[]> visible = visibleRows(input);
        return open.apply(input).map(batch -> show(batch, visible.apply(batch), shown));
    }

    /** Finds the positions of the rows that meet every condition. */
    public Function<Batch, int[]> visibleRows(RowType input) {
        List<Function<Batch, int[]>> tests =
                conditions.stream().map(condition -> condition.bind(input)).toList();
        return batch -> {
            int[] passed = new int[batch.rowCount()];
            for (Function<Batch, int[]> test : tests) {
                for (int row : discreetly(() -> test.apply(batch))) {
                    passed[row]++;
                }
            }
            return IntStream.range(0, passed.length)
                    .filter(row -> passed[row] == tests.size())
                    .toArray();
        };
    }

    /** Some rows of a batch of stored values, masked. */
    public Batch show(Batch stored, int[] rows, RowType shown) {
        Batch kept = rows.length == stored.rowCount() ? stored : stored.take(rows, 0, rows.length, null);
        List<Vector> vectors = new ArrayList<>();
        for (String name : shown.names()) {
            Transform mask = masks.get(name);
            vectors.add(
                    mask == null
                            ? kept.column(name)
                            : discreetly(() -> mask.values().apply(kept)));
        }
        return new Batch(shown, rows.length, vectors, kept.kinds());
    }

    /** Any mask may give null, so a guarded table promises no column to be without. */
    public static RowType nullable(RowType columns) {
        return columns.withNullableFields();
    }

    /** The failure of a cast quotes the value, so neither its message nor the exception is passed on. */
    @SuppressWarnings("UnusedException")
    private static <T> T discreetly(Supplier<T> computation) {
        try {
            return computation.get();
        } catch (TarnException | DateTimeException e) {
            throw TarnException.invalidData(
                    "A row filter or column mask cannot be computed for a row. Have the policy corrected.");
        }
    }
}
