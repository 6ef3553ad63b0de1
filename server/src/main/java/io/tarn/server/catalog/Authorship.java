package io.tarn.server.catalog;

import io.tarn.server.access.Caller;
import io.tarn.server.database.Row;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who made something and who last changed it, and when in epoch milliseconds. */
public record Authorship(String createdBy, long createdAt, String updatedBy, long updatedAt) {
    static Authorship of(Caller caller, Clock clock) {
        long now = clock.millis();
        return new Authorship(caller.name(), now, caller.name(), now);
    }

    static Authorship of(Row row) {
        return new Authorship(
                row.text("created_by"), row.number("created_at"), row.text("updated_by"), row.number("updated_at"));
    }

    /** Adds the protocol's audit members to an object. */
    public Map<String, @Nullable Object> addTo(Map<String, @Nullable Object> tree) {
        tree.putAll(Map.of(
                "owner",
                createdBy,
                "createdBy",
                createdBy,
                "createdAt",
                createdAt,
                "updatedBy",
                updatedBy,
                "updatedAt",
                updatedAt));
        return tree;
    }
}
