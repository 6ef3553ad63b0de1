package io.tarn.internal.engine;

import io.tarn.internal.options.Option;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions merge_map and merge_map_with_keytime. */
final class MapAccumulator implements Accumulator {
    private static final int NO_TIME = -1;

    /** The member of the map's values that tells which is newer. */
    private final int timeMember;

    private Map<@Nullable Object, Map.Entry<?, ?>> entries = new LinkedHashMap<>();

    MapAccumulator(ColumnRule rule) {
        timeMember = rule.function() == AggregateFunction.MERGE_MAP ? NO_TIME : timeMember(rule);
    }

    private static int timeMember(ColumnRule rule) {
        RowType row = (RowType) ((MapType) rule.column().type()).value();
        int[] named = rule.options().members(ColumnOptions.TIME_FIELD, row);
        int member = named.length == 0 ? row.size() - 1 : named[0];
        if (named.length > 1 || !row.typeAt(member).kind().isText()) {
            throw Option.refusal(
                    rule.options().keyOf(ColumnOptions.TIME_FIELD), "must name one STRING member of " + row + ".");
        }
        return member;
    }

    @Override
    public void seed(Object value) {
        entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            entries.put(Accumulator.identity(entry.getKey()), entry);
        }
    }

    @Override
    public void add(Object value) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            Object key = Accumulator.identity(entry.getKey());
            if (timeMember != NO_TIME && entry.getValue() == null) {
                entries.remove(key);
            } else if (timeMember == NO_TIME || isNewer(timeOf(entry), timeOf(entries.get(key)))) {
                entries.put(key, entry);
            }
        }
    }

    private @Nullable String timeOf(Map.@Nullable Entry<?, ?> entry) {
        return entry != null && entry.getValue() instanceof List<?> row ? (String) row.get(timeMember) : null;
    }

    private static boolean isNewer(@Nullable String time, @Nullable String held) {
        return time != null && (held == null || time.compareTo(held) > 0);
    }

    @Override
    public void retract(Object value) {
        ((Map<?, ?>) value).keySet().forEach(key -> entries.remove(Accumulator.identity(key)));
    }

    @Override
    public Object result() {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        entries.values().forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }
}
