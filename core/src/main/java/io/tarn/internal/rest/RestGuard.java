package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.policy.Transform;
import io.tarn.internal.rest.wire.PolicyJson;
import io.tarn.internal.store.ReadGuard;
import io.tarn.internal.store.TableStore;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Asks the server what the caller may see. The main branch decides for all, since an older branch may lack the option. */
record RestGuard(BoundTable table) implements ReadGuard {
    @Override
    public boolean guards(TableStore store) {
        return ReadGuard.isDemandedBy(table.entry().definition().options());
    }

    @Override
    public RowPolicy policy(TableStore store, List<Field> columns) {
        TableEntry entry = table.confirm();
        if (!ReadGuard.isDemandedBy(entry.definition().options())) {
            return RowPolicy.NONE;
        }
        RowType current = entry.definition().columns();
        RestRequest request = RestRequest.post(
                        table.client().path(entry.name(), "auth"),
                        Json.object("select", currentNames(columns, current)))
                .repeatable()
                .named("AuthTableQuery");
        try {
            return table.calling(() -> table.client().transport().call(request, json -> read(json, current)))
                    .over(store.schema().columns());
        } catch (TarnException e) {
            throw e.at("Cannot read " + store.name());
        }
    }

    /** Grants know columns by their present names. One that is gone takes the right to all, which is asked for by null. */
    private static @Nullable List<String> currentNames(List<Field> columns, RowType current) {
        int[] indexes =
                columns.stream().mapToInt(column -> current.findId(column.id())).toArray();
        return Arrays.stream(indexes).anyMatch(index -> index < 0)
                ? null
                : current.select(indexes).names();
    }

    private static RowPolicy read(JsonObject json, RowType columns) {
        List<String> filters = json.findValue("filter") == null ? List.of() : json.texts("filter");
        Map<String, String> spelledMasks = new TreeMap<>(json.textMap("columnMasking"));
        Map<String, Transform> masks = new LinkedHashMap<>();
        spelledMasks.forEach((column, mask) -> masks.put(column, PolicyJson.mask(mask, column, columns)));
        if (filters.isEmpty() && masks.isEmpty()) {
            return RowPolicy.NONE;
        }
        return new RowPolicy(
                columns,
                filters.stream()
                        .map(filter -> PolicyJson.filter(filter, columns))
                        .toList(),
                masks,
                filters.stream().sorted().toList() + " " + spelledMasks);
    }
}
