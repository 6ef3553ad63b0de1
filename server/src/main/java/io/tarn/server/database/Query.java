package io.tarn.server.database;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is put together from parts. Users' text goes into the values, never into a part. */
public final class Query {
    private final StringBuilder text = new StringBuilder();
    private final List<Object> values = new ArrayList<>();

    public Query(String start, Object... startValues) {
        add(start, startValues);
    }

    public Query add(String part, Object... partValues) {
        text.append(part).append(' ');
        values.addAll(List.of(partValues));
        return this;
    }

    /** Adds a part with one value, if there is that value. */
    public Query addIfGiven(String part, @Nullable Object value) {
        return value == null ? this : add(part, value);
    }

    String text() {
        return text.toString();
    }

    Object[] values() {
        return values.toArray();
    }
}
