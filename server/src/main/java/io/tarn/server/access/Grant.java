package io.tarn.server.access;

import io.tarn.internal.json.JsonObject;
import io.tarn.server.database.Row;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One access of one principal to one resource.
 *
 * @param columns only on a {@code COLUMN} grant
 */
public record Grant(
        String catalog,
        ResourceType type,
        String resourceId,
        String principal,
        Access access,
        @Nullable Columns columns,
        long expiresAtMillis) {
    public static final long FOREVER = Long.MAX_VALUE;

    /** The named columns, or all but those. */
    public record Columns(List<String> names, boolean excluded, FieldIds ids) {
        public static Columns of(JsonObject json) {
            boolean excluded = json.findValue("excludedColumnNames") != null;
            if (excluded == (json.findValue("columnNames") != null)) {
                throw new IllegalArgumentException("'columns' needs either 'columnNames' or 'excludedColumnNames'");
            }
            return new Columns(json.texts(member(excluded)), excluded, new FieldIds(json.textMap("fieldIds")));
        }

        public Columns boundTo(RowType table) {
            return new Columns(names, excluded, FieldIds.of(names, table));
        }

        Object toStoredTree() {
            return Map.of(member(excluded), names, "fieldIds", ids.byName());
        }

        private static String member(boolean excluded) {
            return excluded ? "excludedColumnNames" : "columnNames";
        }

        public Object toTree() {
            return Map.of(member(excluded), names);
        }

        public boolean allows(String column) {
            return names.contains(column) != excluded;
        }
    }

    public static Grant on(Resource resource, String principal, Access access) {
        return new Grant(resource.catalog(), resource.type(), resource.id(), principal, access, null, FOREVER);
    }

    static Grant of(Row row) {
        String rule = row.findText("column_rule");
        return new Grant(
                row.text("catalog"),
                ResourceType.valueOf(row.text("resource_type")),
                row.text("resource_id"),
                row.text("principal"),
                Access.valueOf(row.text("access")),
                rule == null ? null : Columns.of(JsonObject.parse(rule)),
                row.number("expires_at"));
    }

    boolean gives(Access wanted) {
        return access == wanted || (access == Access.ALL && wanted != Access.GRANT);
    }
}
