package io.tarn.internal.engine;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array of rows as a small table with a key: the functions nested_update and nested_partial_update. */
final class NestedAccumulator implements Accumulator {
    private final RowType rowType;
    private final int[] key;
    private final int[] sequence;
    private final boolean isPartial;
    private final ColumnOptions.NullKeys nullKeys;
    private final int limit;
    private Map<@Nullable Object, List<?>> rows = new LinkedHashMap<>();

    /** The seed, until a step makes it pass through the key. */
    private @Nullable List<?> untouched;

    private NestedAccumulator(ColumnRule rule) {
        ColumnOptions options = rule.options();
        rowType = (RowType) rule.column().type().children().get(0);
        isPartial = rule.function() == AggregateFunction.NESTED_PARTIAL_UPDATE;
        key = options.members(ColumnOptions.NESTED_KEY, rowType);
        sequence = isPartial ? new int[0] : options.members(ColumnOptions.NESTED_SEQUENCE, rowType);
        SequenceOrder.check(rowType, rowType.select(sequence).names(), options.keyOf(ColumnOptions.NESTED_SEQUENCE));
        nullKeys = options.get(ColumnOptions.NULL_KEYS);
        limit = isPartial
                ? Integer.MAX_VALUE
                : options.find(ColumnOptions.COUNT_LIMIT).orElse(Integer.MAX_VALUE);
    }

    static Accumulator of(ColumnRule rule) {
        NestedAccumulator keyed = new NestedAccumulator(rule);
        if (keyed.key.length > 0) {
            return keyed;
        }
        if (keyed.isPartial || keyed.sequence.length > 0 || keyed.nullKeys != ColumnOptions.NullKeys.MERGE) {
            throw Option.refusal(
                    rule.options().keyOf(ColumnOptions.NESTED_KEY),
                    "is missing. Set it to the members that identify a nested row.");
        }
        return new ArrayAccumulator(false, keyed.limit, false);
    }

    @Override
    public void seed(Object value) {
        rows = new LinkedHashMap<>();
        untouched = (List<?>) value;
    }

    @Override
    public boolean start(Object value) {
        seed(List.of());
        add(value);
        return true;
    }

    @Override
    public void add(Object value) {
        if (untouched != null) {
            upsert(untouched, Integer.MAX_VALUE);
            untouched = null;
        }
        upsert((List<?>) value, limit);
    }

    private void upsert(List<?> array, int maxRows) {
        for (List<?> row : usableRows(array)) {
            Object identity = identityOf(row);
            List<?> held = rows.get(identity);
            if (held == null ? rows.size() < maxRows : !isOlder(row, held)) {
                rows.put(identity, isPartial && held != null ? overlay(row, held) : row);
            }
        }
    }

    @Override
    public void retract(Object value) {
        if (untouched != null) {
            usableRows(untouched).forEach(row -> rows.put(identityOf(row), row));
            untouched = null;
        }
        usableRows((List<?>) value).forEach(row -> rows.remove(identityOf(row)));
    }

    @Override
    public Object result() {
        return untouched != null ? untouched : List.copyOf(rows.values());
    }

    @Override
    public boolean refusesSomeValues() {
        return nullKeys == ColumnOptions.NullKeys.ERROR;
    }

    @Override
    public void check(Object value) {
        usableRows((List<?>) value);
    }

    private List<List<?>> usableRows(List<?> array) {
        List<List<?>> usable = new ArrayList<>();
        for (Object element : array) {
            if (!(element instanceof List<?> row)) {
                continue;
            }
            if (nullKeys == ColumnOptions.NullKeys.MERGE || IntStream.of(key).allMatch(i -> row.get(i) != null)) {
                usable.add(row);
            } else if (nullKeys == ColumnOptions.NullKeys.ERROR) {
                throw TarnException.invalidData("a nested row has a null in its key "
                        + rowType.select(key).names() + ". Give it a value.");
            }
        }
        return usable;
    }

    private @Nullable Object identityOf(List<?> row) {
        return Accumulator.identity(IntStream.of(key).mapToObj(row::get).toList());
    }

    private boolean isOlder(List<?> row, List<?> held) {
        for (int member : sequence) {
            DataType type = rowType.typeAt(member);
            Vector pair = Values.vector(type, Arrays.asList(row.get(member), held.get(member)));
            int order = SequenceOrder.compare(type.kind(), pair, 0, 1, 1);
            if (order != 0) {
                return order < 0;
            }
        }
        return false;
    }

    private static List<?> overlay(List<?> row, List<?> held) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> row.get(i) != null ? row.get(i) : held.get(i))
                .toList();
    }
}
