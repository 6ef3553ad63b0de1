package io.tarn.server.access;

import io.tarn.types.RowType;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Which columns a policy or a grant meant by its names. A branch, an older schema or another program may give those
 * names to other columns, which would show what was to be hidden.
 */
public record FieldIds(Map<String, String> byName) {
    public static final FieldIds NONE = new FieldIds(Map.of());

    public static FieldIds of(Collection<String> names, RowType columns) {
        return new FieldIds(names.stream()
                .distinct()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> String.valueOf(
                                columns.field(columns.indexOf(name)).id()))));
    }

    /** Whether none of the names means another column here. */
    public boolean fit(RowType columns) {
        return columns.fields().stream()
                .allMatch(field -> !byName.containsKey(field.name())
                        || String.valueOf(field.id()).equals(byName.get(field.name())));
    }
}
