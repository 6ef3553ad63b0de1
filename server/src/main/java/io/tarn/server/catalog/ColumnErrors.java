package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.server.http.ApiException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the missing or repeated column in a list of changes, which clients want by name. */
final class ColumnErrors {
    private ColumnErrors() {}

    static TableSchema apply(TableSchema schema, List<SchemaChange> changes) {
        try {
            return SchemaEditor.apply(schema, changes, 0);
        } catch (TarnException e) {
            Set<String> names = new HashSet<>(schema.columns().names());
            changes.forEach(change -> follow(change, names));
            throw e;
        }
    }

    private static void follow(SchemaChange change, Set<String> names) {
        List<String> path = pathOf(change);
        if (!path.isEmpty() && !names.contains(path.get(0))) {
            throw ApiException.missing("COLUMN", path.get(0));
        }
        String added = change instanceof SchemaChange.Add add && path.isEmpty()
                ? add.field().name()
                : change instanceof SchemaChange.Rename rename && path.size() == 1 ? rename.name() : null;
        if (added != null && !names.add(added)) {
            throw ApiException.taken("COLUMN", added);
        }
        if (path.size() == 1 && (change instanceof SchemaChange.Drop || change instanceof SchemaChange.Rename)) {
            names.remove(path.get(0));
        }
    }

    private static List<String> pathOf(SchemaChange change) {
        return change instanceof SchemaChange.Add add
                ? add.parent()
                : change instanceof SchemaChange.OfField field ? field.path() : List.of();
    }
}
