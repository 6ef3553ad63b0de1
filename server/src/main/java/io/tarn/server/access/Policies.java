package io.tarn.server.access;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.database.ServerDatabase;
import java.util.List;

/** The row filters and column masks of tables. Clients apply them. */
public final class Policies {
    private final ServerDatabase database;

    /**
     * A row filter or a mask.
     *
     * @param column the masked column; empty for a row filter
     * @param expression a predicate or a transform, in the protocol's JSON
     */
    public record Policy(String principal, String column, String expression, FieldIds ids) {
        public Policy(String principal, String column, String expression) {
            this(principal, column, expression, FieldIds.NONE);
        }

        public Policy boundTo(FieldIds bound) {
            return new Policy(principal, column, expression, bound);
        }

        public boolean isRowFilter() {
            return column.isEmpty();
        }
    }

    public Policies(ServerDatabase database) {
        this.database = database;
    }

    /** In order of principal and column. */
    public List<Policy> on(String tableId) {
        return database.list(
                row -> new Policy(
                        row.text("principal"),
                        row.text("masked_column"),
                        row.text("expression"),
                        new FieldIds(JsonObject.parse(row.text("field_ids")).asTextMap())),
                "SELECT * FROM policies WHERE table_id = ? ORDER BY principal, masked_column",
                tableId);
    }

    /** Returns false if the principal has such a policy already. */
    public boolean add(String tableId, Policy policy) {
        return database.update(
                        "INSERT INTO policies (table_id, principal, masked_column, expression, field_ids) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        tableId,
                        policy.principal(),
                        policy.column(),
                        policy.expression(),
                        Json.text(policy.ids().byName()))
                > 0;
    }

    /** Returns false if there was none. */
    public boolean remove(String tableId, String principal, String column) {
        return database.update(
                        "DELETE FROM policies WHERE table_id = ? AND principal = ? AND masked_column = ?",
                        tableId,
                        principal,
                        column)
                > 0;
    }
}
