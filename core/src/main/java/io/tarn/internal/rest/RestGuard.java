package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.rest.wire.PolicyJson;
import io.tarn.internal.store.ReadGuard;
import io.tarn.internal.store.TableStore;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;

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
                        Json.object("select", ReadGuard.currentNames(columns, current)))
                .repeatable()
                .named("AuthTableQuery");
        try {
            return table.calling(() -> table.client().transport().call(request, json -> read(json, current)))
                    .over(store.schema().columns());
        } catch (TarnException e) {
            throw e.at("Cannot read " + store.name());
        }
    }

    private static RowPolicy read(JsonObject json, RowType columns) {
        List<String> filters = json.texts("filter", List.of());
        return PolicyJson.policy(filters, json.textMap("columnMasking"), columns);
    }
}
